package io.sluice.server.http;

import io.javalin.http.HandlerType;

/** A call, which cannot be declared without saying who may make it. */
public record Route(HandlerType method, String path, Access access, Action action) {
  /** Who may make a call. */
  public enum Access {
    ANYONE,
    READ,
    /** A token that may write the subject that the path names. */
    WRITE,
    OPERATE
  }

  /** Gives a call's answer: a Jackson node, a {@link Call.Raw}, or a value that Jackson writes. */
  public interface Action {
    Object answer(Call call) throws InterruptedException;
  }

  public static Route get(String path, Action action) {
    return new Route(HandlerType.GET, path, Access.READ, action);
  }

  public static Route post(String path, Access access, Action action) {
    return new Route(HandlerType.POST, path, access, action);
  }

  public static Route put(String path, Access access, Action action) {
    return new Route(HandlerType.PUT, path, access, action);
  }

  public static Route delete(String path, Access access, Action action) {
    return new Route(HandlerType.DELETE, path, access, action);
  }
}
