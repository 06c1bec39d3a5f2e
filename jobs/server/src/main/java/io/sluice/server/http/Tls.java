package io.sluice.server.http;

import io.sluice.errors.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A server's key and certificates. */
public record Tls(SSLContext context) {
  /** Reads a PKCS #12 or JKS file. */
  public static Tls load(Path keystore, String password) {
    try {
      KeyStore store = KeyStore.getInstance(keystore.toFile(), password.toCharArray());
      if (!hasKey(store)) {
        throw new Refusal(keystore + " holds no private key: add the server's, with its chain");
      }
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password.toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return new Tls(context);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new Refusal(
          "%s cannot be opened (%s): give a PKCS #12 file, with its password in SLUICE_TLS_PASSWORD"
              .formatted(keystore, e.getMessage()),
          e);
    }
  }

  private static boolean hasKey(KeyStore store) throws GeneralSecurityException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.isKeyEntry(alias)) {
        return true;
      }
    }
    return false;
  }
}
