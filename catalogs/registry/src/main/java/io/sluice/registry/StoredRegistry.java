package io.sluice.registry;

import io.sluice.registry.plan.Plan;
import io.sluice.registry.store.Store;
import io.sluice.settings.Limits;

/** A registry whose database this process opens itself. */
final class StoredRegistry extends Registry {
  private final Store store;

  StoredRegistry(Store store, Limits limits) {
    super(store.mirror(), limits);
    this.store = store;
  }

  @Override
  public Registration register(Submission submission) {
    Plan plan = store.commit(contents -> plan(submission, contents));
    return new Registration(plan.revisions(), all(), plan.notices());
  }
}
