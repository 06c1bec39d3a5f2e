package io.sluice.server.http;

/** An answer other than success, whose message says what to do. */
public final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int FIRST_LONG_CODE = 10_000;

  private final int code;

  /** The code is a status, or a status and two more digits as in Confluent's API. */
  public HttpError(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  int code() {
    return code;
  }

  int status() {
    return code >= FIRST_LONG_CODE ? code / 100 : code;
  }
}
