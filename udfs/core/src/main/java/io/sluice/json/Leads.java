package io.sluice.json;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the text that led up to members' values, such as {@code ,"price":}, by the place where
 * the parser read it. Where too many fields are optional for {@link Stencils}, the keys still come
 * in order, and a comparison can stand for reading it. This is a cache of a fixed size.
 */
final class Leads {
  private static final int BITS = 13;
  private static final int MAX_BYTES = 96;

  /** A place that has a lead takes another at one miss in so many: keys may come in any order. */
  private static final int PATIENCE = 16;

  private final @Nullable Lead[] byPlace = new Lead[1 << BITS];
  private int misses;

  /** The text from the end of one member, or the start of an object, to the next member's value. */
  static final class Lead extends Snippet {
    final String key;
    final int keyHash;
    private final boolean opensObject;

    private Lead(String key, boolean opensObject, byte[] bytes, int start, int end) {
      super(bytes, start, end);
      this.key = key;
      this.keyHash = key.hashCode();
      this.opensObject = opensObject;
    }
  }

  /** Names the place after a key, among the members of the object at another place. */
  static int after(int object, int keyHash) {
    return (object + keyHash) * 0x9E3779B9;
  }

  /** Names the place where a member's value starts. */
  static int within(int member) {
    return (member ^ (member >>> 15)) * 0x85EBCA6B + 1;
  }

  /** The lead of a place, if it is the text at a position and more follows. */
  @Nullable Lead match(int place, boolean opensObject, byte[] bytes, int start, int end) {
    Lead lead = at(place);
    return lead != null && lead.opensObject == opensObject && lead.isAt(bytes, start, end - 1)
        ? lead
        : null;
  }

  private @Nullable Lead at(int place) {
    return byPlace[place >>> (Integer.SIZE - BITS)];
  }

  /** Offers text that the parser has read as leading to this key's value. */
  void offer(int place, String key, boolean opensObject, byte[] bytes, int start, int end) {
    if (end - start <= MAX_BYTES && (at(place) == null || ++misses % PATIENCE == 0)) {
      byPlace[place >>> (Integer.SIZE - BITS)] = new Lead(key, opensObject, bytes, start, end);
    }
  }
}
