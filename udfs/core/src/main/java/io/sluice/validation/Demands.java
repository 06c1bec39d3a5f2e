package io.sluice.validation;

import io.sluice.json.Outline;
import java.util.Arrays;

/**
 * What a schema still asks of a value once its {@link Outline} is known to be that of a valid one:
 * rules, each with the node that it applies to.
 */
public final class Demands {
  private Rule[] rules = {};
  private int[] nodes = {};
  private int size;

  Demands() {}

  public int size() {
    return size;
  }

  void add(Rule rule, int node) {
    if (size == rules.length) {
      rules = Arrays.copyOf(rules, 2 * size + 8);
      nodes = Arrays.copyOf(nodes, rules.length);
    }
    rules[size] = rule;
    nodes[size++] = node;
  }

  boolean areMet(Validator validator) {
    for (int i = 0; i < size; i++) {
      if (rules[i].check(validator, nodes[i]) != 0) {
        return false;
      }
    }
    return true;
  }
}
