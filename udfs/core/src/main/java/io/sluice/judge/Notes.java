package io.sluice.judge;

import java.util.Arrays;

/**
 * A list of values on a tape, each with its slot, the node of the value as it was sent, and a
 * number. It takes no object per entry, since one event can have millions.
 */
final class Notes {
  private static final int INITIAL = 16;
  private static final int KEPT = 1 << 12;
  private static final int STRIDE = 3;

  private Slot[] slots = new Slot[INITIAL];
  private int[] numbers = new int[INITIAL * STRIDE];
  private int size;

  void clear() {
    if (size > KEPT) {
      slots = new Slot[INITIAL];
      numbers = new int[INITIAL * STRIDE];
    }
    size = 0;
  }

  void add(Slot slot, int node, int sent, int tag) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, size + size / 2);
      numbers = Arrays.copyOf(numbers, slots.length * STRIDE);
    }
    slots[size] = slot;
    numbers[size * STRIDE] = node;
    numbers[size * STRIDE + 1] = sent;
    numbers[size * STRIDE + 2] = tag;
    size++;
  }

  void addAll(Notes others) {
    for (int i = 0; i < others.size; i++) {
      add(others.slot(i), others.node(i), others.sent(i), others.tag(i));
    }
  }

  int size() {
    return size;
  }

  Slot slot(int index) {
    return slots[index];
  }

  int node(int index) {
    return numbers[index * STRIDE];
  }

  int sent(int index) {
    return numbers[index * STRIDE + 1];
  }

  int tag(int index) {
    return numbers[index * STRIDE + 2];
  }

  void tag(int index, int tag) {
    numbers[index * STRIDE + 2] = tag;
  }
}
