package io.sluice.registry;

import io.sluice.errors.Refusal;
import io.sluice.registry.contents.Contents;
import io.sluice.registry.contents.Mirror;
import io.sluice.registry.plan.Plan;
import io.sluice.revision.Revision;
import io.sluice.settings.Limits;
import java.util.List;

/** A registry behind a server. */
final class RemoteRegistry extends Registry {
  private final RegistryClient client;

  RemoteRegistry(RegistryClient client, Limits limits) {
    super(new Mirror(client), limits);
    this.client = client;
  }

  /** Plans here first, so that a pipeline with nothing new needs no more than a token to read. */
  @Override
  public Registration register(Submission submission) {
    Contents contents = contents();
    Plan plan = plan(submission, contents);
    if (!plan.changes().altersSchemasOrSettings()) {
      return new Registration(List.of(), mirror.log(contents), plan.notices());
    }
    Outcome outcome = client.submit(submission);
    if (outcome instanceof Outcome.Failed failed) {
      throw new Refusal(failed.error());
    }
    Outcome.Submitted done = (Outcome.Submitted) outcome;
    List<Revision> all = all();
    int end = Math.toIntExact(done.sequence());
    return new Registration(all.subList(end - done.revisions(), end), all, done.notices());
  }
}
