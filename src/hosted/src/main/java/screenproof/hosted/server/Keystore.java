package screenproof.hosted.server;

import java.io.InputStream;
import java.io.OutputStream;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.Map;
import javax.crypto.SecretKey;

/** The entries of one app in {@link KeystoreProvider}. It has no passwords and no file. */
final class Keystore extends KeyStoreSpi {
  private final Map<String, KeyStore.Entry> entries;

  Keystore(Map<String, KeyStore.Entry> entries) {
    this.entries = entries;
  }

  @Override
  public KeyStore.Entry engineGetEntry(String alias, KeyStore.ProtectionParameter protection) {
    return entries.get(alias);
  }

  @Override
  public void engineSetEntry(
      String alias, KeyStore.Entry entry, KeyStore.ProtectionParameter protection) {
    entries.put(alias, entry);
  }

  @Override
  public Key engineGetKey(String alias, char[] password) {
    KeyStore.Entry entry = entries.get(alias);
    return entry instanceof KeyStore.SecretKeyEntry secret
        ? secret.getSecretKey()
        : entry instanceof KeyStore.PrivateKeyEntry pair ? pair.getPrivateKey() : null;
  }

  @Override
  public Certificate[] engineGetCertificateChain(String alias) {
    return entries.get(alias) instanceof KeyStore.PrivateKeyEntry pair
        ? pair.getCertificateChain()
        : null;
  }

  @Override
  public Certificate engineGetCertificate(String alias) {
    KeyStore.Entry entry = entries.get(alias);
    return entry instanceof KeyStore.TrustedCertificateEntry trusted
        ? trusted.getTrustedCertificate()
        : entry instanceof KeyStore.PrivateKeyEntry pair ? pair.getCertificate() : null;
  }

  @Override
  public Date engineGetCreationDate(String alias) {
    return entries.containsKey(alias) ? new Date() : null;
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) {
    entries.put(
        alias,
        key instanceof PrivateKey own
            ? new KeyStore.PrivateKeyEntry(own, chain)
            : new KeyStore.SecretKeyEntry((SecretKey) key));
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    throw new KeyStoreException("Operation not supported because key encoding is unknown");
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate) {
    entries.put(alias, new KeyStore.TrustedCertificateEntry(certificate));
  }

  @Override
  public void engineDeleteEntry(String alias) {
    entries.remove(alias);
  }

  @Override
  public Enumeration<String> engineAliases() {
    return Collections.enumeration(entries.keySet());
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return entries.containsKey(alias);
  }

  @Override
  public int engineSize() {
    return entries.size();
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return engineGetKey(alias, null) != null;
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return entries.get(alias) instanceof KeyStore.TrustedCertificateEntry;
  }

  @Override
  public String engineGetCertificateAlias(Certificate certificate) {
    return entries.keySet().stream()
        .filter(alias -> certificate.equals(engineGetCertificate(alias)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public void engineStore(OutputStream out, char[] password) {
    throw new UnsupportedOperationException("Can not serialize AndroidKeyStore to OutputStream");
  }

  @Override
  public void engineLoad(InputStream in, char[] password) {}
}
