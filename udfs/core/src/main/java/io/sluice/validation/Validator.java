package io.sluice.validation;

import io.sluice.events.Reason;
import io.sluice.events.Rejection;
import io.sluice.json.Mark;
import io.sluice.json.Numeral;
import io.sluice.json.Rfc3339;
import io.sluice.json.Tape;
import io.sluice.patterns.EcmaPattern;
import io.sluice.patterns.PatternTimeout;
import io.sluice.settings.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the values on one tape to compiled rules.
 *
 * <p>A check returns a distance: 0 for a valid value, and otherwise how far it is from valid, by
 * which the nearest of a union's branches is chosen.
 */
public final class Validator {
  /** The most problems that are listed for one event. */
  public static final int MAX_PROBLEMS = 100;

  /** A wrong type may only need a cast. */
  static final long TYPE = 1;

  static final long CONSTRAINT = 10;

  /** A wrong constant most likely means that another branch was meant. */
  static final long CONSTANT = 100;

  private static final int MEMO_AFTER_STEPS = 10_000;
  private static final int MAX_MEMO = 1 << 18;
  private static final long BASE_STEPS = 20_000_000;
  private static final long STEPS_A_NODE = 200;

  private enum Mode {
    /** Stop at the first problem. */
    DECIDE,
    /** Add up all problems. */
    MEASURE,
    /** Also list them and mark their nodes. */
    REPORT
  }

  private record Visit(Rule rule, int node, Mode mode) {}

  final Tape tape;
  final Numeral numeral;
  final Rfc3339 times;

  /** While it is not null, rules that look at a value's content are listed here, unchecked. */
  @Nullable Demands demands;

  private final long patternNanos;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, EcmaPattern> formats = new HashMap<>();
  private @Nullable Map<Visit, Long> memo;
  private Mode mode = Mode.DECIDE;
  private boolean allowUndeclared;
  private long steps;
  private long maxSteps = BASE_STEPS;

  public Validator(Tape tape, Limits limits) {
    this.tape = tape;
    this.numeral = new Numeral(tape);
    this.times = new Rfc3339();
    this.patternNanos = limits.patternTime().toNanos();
  }

  /** Starts on the event that is now on the tape, with a fresh allowance of work. */
  public void restart() {
    steps = 0;
    maxSteps = BASE_STEPS + STEPS_A_NODE * tape.size();
  }

  /**
   * Whether a value is valid.
   *
   * @param undeclared whether members that fill no column pass where the schema forbids them
   * @throws Rejection if deciding takes too long
   */
  public boolean accepts(Rule rule, int node, boolean undeclared) {
    // A union may tell its branches apart by what they forbid, so strictness can also help.
    return run(rule, node, Mode.DECIDE, undeclared) == 0
        || (undeclared && run(rule, node, Mode.DECIDE, false) == 0);
  }

  /**
   * Lists the problems of a value that is not accepted, until the next call, and marks the values
   * at fault as {@link Mark#BLAMED}. Of a union, only the nearest branch lays blame.
   */
  public List<Problem> explain(Rule rule, int node, boolean undeclared) {
    problems.clear();
    run(rule, node, Mode.REPORT, undeclared);
    return problems;
  }

  /** What makes any value with the outline of this valid one valid too. */
  public Demands demands(Rule rule, int node, boolean undeclared) {
    Demands listed = new Demands();
    demands = listed;
    try {
      if (run(rule, node, Mode.DECIDE, undeclared) != 0) {
        listed.add(rule, node);
      }
      return listed;
    } finally {
      demands = null;
    }
  }

  /** Whether the value on the tape, which has the outline that they were listed for, is valid. */
  public boolean meets(Demands listed, boolean undeclared) {
    begin(Mode.DECIDE, undeclared);
    return listed.areMet(this);
  }

  private long run(Rule rule, int node, Mode newMode, boolean undeclared) {
    begin(newMode, undeclared);
    return rule.check(this, node);
  }

  private void begin(Mode newMode, boolean undeclared) {
    mode = newMode;
    allowUndeclared = undeclared;
    memo = null;
  }

  /** Whether a check that has come to this distance may return at once. */
  boolean settled(long distance) {
    return distance != 0 && mode == Mode.DECIDE;
  }

  boolean deciding() {
    return mode == Mode.DECIDE;
  }

  /** Whether a member passes a schema of {@code false} that stands for all undeclared fields. */
  boolean excuses(int member) {
    return allowUndeclared && tape.column(member) == Tape.NONE;
  }

  boolean passes(Rule rule, int node) {
    return in(Mode.DECIDE, rule, node) == 0;
  }

  long measure(Rule rule, int node) {
    return in(Mode.MEASURE, rule, node);
  }

  private long in(Mode inner, Rule rule, int node) {
    Mode outer = mode;
    mode = inner;
    long distance = apply(rule, node);
    mode = outer;
    return distance;
  }

  /**
   * Checks a value against one of several rules that apply to it. References can make the ways to
   * one rule many, so results are remembered once an event has taken long.
   */
  long apply(Rule rule, int node) {
    return ++steps < MEMO_AFTER_STEPS ? rule.check(this, node) : applyOnce(rule, node);
  }

  private long applyOnce(Rule rule, int node) {
    step();
    if (!rule.branches()) {
      return rule.check(this, node);
    }
    if (memo == null || memo.size() > MAX_MEMO) {
      memo = new HashMap<>();
    }
    Map<Visit, Long> known = memo;
    Visit visit = new Visit(rule, node, mode);
    Long distance = known.get(visit);
    if (distance == null) {
      distance = Math.min(rule.check(this, node), Integer.MAX_VALUE);
      known.put(visit, distance);
    }
    return distance;
  }

  /** Counts work that the event's size alone does not bound. */
  void step() {
    if (++steps > maxSteps) {
      throw new Rejection(
          Reason.OVER_LIMIT, "the schema's branches take too many steps on this event");
    }
  }

  /** A built-in format's pattern. All rules share it, since a pattern learns as it matches. */
  EcmaPattern format(String source) {
    return formats.computeIfAbsent(source, EcmaPattern::compile);
  }

  /** Searches a string, or the key of a member. The time limit holds for each match. */
  boolean find(EcmaPattern pattern, byte[] utf8, int start, int length, int node) {
    try {
      return pattern.find(utf8, start, length, patternNanos);
    } catch (PatternTimeout e) {
      throw new Rejection(
          Reason.OVER_LIMIT,
          "a pattern of the schema takes too long on this text (limits.pattern_time)",
          node);
    }
  }

  /** A value breaks a keyword. */
  long fail(long distance, int node, String keyword, String demand, Object detail) {
    if (mode == Mode.REPORT) {
      tape.mark(node, distance == TYPE ? Mark.BLAMED | Mark.MISTYPED : Mark.BLAMED);
      list(new Problem(node, null, keyword, demand, detail, null));
    }
    return distance;
  }

  long fail(int node, String keyword, String demand, Object detail) {
    return fail(CONSTRAINT, node, keyword, demand, detail);
  }

  /** A member may not be there under its key, whatever its value. */
  long forbid(int member, String keyword, String demand) {
    if (mode == Mode.REPORT) {
      list(new Problem(member, null, keyword, demand, "", null));
    }
    return CONSTRAINT;
  }

  /** An object lacks a field. */
  long lack(int object, String field, String keyword, String demand, Object detail) {
    if (mode == Mode.REPORT) {
      list(new Problem(object, field, keyword, demand, detail, null));
    }
    return CONSTRAINT;
  }

  /** A value matches no branch of a union, and this one is nearest. */
  void failUnion(int node, String keyword, Rule nearest) {
    if (mode == Mode.REPORT) {
      int listed = problems.size();
      apply(nearest, node);
      Problem closest = problems.size() > listed ? problems.get(listed) : null;
      problems.subList(listed, problems.size()).clear();
      tape.mark(node, Mark.BLAMED);
      list(new Problem(node, null, keyword, "matches no branch of ", keyword, closest));
    }
  }

  private void list(Problem problem) {
    if (problems.size() < MAX_PROBLEMS && !problems.contains(problem)) {
      problems.add(problem);
    }
  }
}
