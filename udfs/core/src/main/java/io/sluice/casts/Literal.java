package io.sluice.casts;

/** The kinds of JSON value that have a text. */
public enum Literal {
  STRING,
  NUMBER,
  BOOLEAN
}
