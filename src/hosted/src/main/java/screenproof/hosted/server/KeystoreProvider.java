package screenproof.hosted.server;

import android.security.keystore.KeyGenParameterSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyPairGeneratorSpi;
import java.security.KeyStore;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.AlgorithmParameterSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/**
 * "AndroidKeyStore", with the JDK's software keys. They last as long as the app's data does. Limits
 * on a key's use, such as user authentication, are not enforced.
 */
final class KeystoreProvider extends Provider {
  private static final long serialVersionUID = 1;

  KeystoreProvider(Supplier<Map<String, KeyStore.Entry>> entries) {
    super("AndroidKeyStore", "1", "Android's key store, in software");
    offer("KeyStore", "AndroidKeyStore", () -> new Keystore(entries.get()));
    for (String algorithm : List.of("AES", "HmacSHA1", "HmacSHA256", "HmacSHA512")) {
      offer("KeyGenerator", algorithm, () -> new SecretKeys(algorithm, entries.get()));
    }
    for (String algorithm : List.of("RSA", "EC")) {
      offer("KeyPairGenerator", algorithm, () -> new KeyPairs(algorithm, entries.get()));
    }
  }

  private void offer(String type, String algorithm, Supplier<Object> factory) {
    putService(
        new Provider.Service(this, type, algorithm, type, null, null) {
          @Override
          public Object newInstance(Object unused) {
            return factory.get();
          }
        });
  }

  private static KeyGenParameterSpec specOf(AlgorithmParameterSpec parameters)
      throws InvalidAlgorithmParameterException {
    if (parameters instanceof android.security.KeyPairGeneratorSpec old) {
      return new KeyGenParameterSpec.Builder(old.getKeystoreAlias(), 0)
          .setKeySize(old.getKeySize() > 0 ? old.getKeySize() : 2048)
          .build();
    }
    if (parameters instanceof KeyGenParameterSpec spec) {
      return spec;
    }
    throw new InvalidAlgorithmParameterException(
        "Cannot initialize without a KeyGenParameterSpec parameter");
  }

  private static final class SecretKeys extends KeyGeneratorSpi {
    private final String algorithm;
    private final Map<String, KeyStore.Entry> entries;
    private KeyGenParameterSpec spec;

    SecretKeys(String algorithm, Map<String, KeyStore.Entry> entries) {
      this.algorithm = algorithm;
      this.entries = entries;
    }

    @Override
    protected void engineInit(AlgorithmParameterSpec parameters, SecureRandom random)
        throws InvalidAlgorithmParameterException {
      spec = specOf(parameters);
    }

    @Override
    protected void engineInit(SecureRandom random) {
      engineInit(0, random);
    }

    @Override
    protected void engineInit(int size, SecureRandom random) {
      throw new InvalidParameterException(
          "Cannot initialize without a KeyGenParameterSpec parameter");
    }

    @Override
    protected SecretKey engineGenerateKey() {
      byte[] bytes = new byte[(spec.getKeySize() > 0 ? spec.getKeySize() : 128) / Byte.SIZE];
      new SecureRandom().nextBytes(bytes);
      SecretKey key = new SecretKeySpec(bytes, algorithm);
      entries.put(spec.getKeystoreAlias(), new KeyStore.SecretKeyEntry(key));
      return key;
    }
  }

  private static final class KeyPairs extends KeyPairGeneratorSpi {
    private final String algorithm;
    private final Map<String, KeyStore.Entry> entries;
    private KeyGenParameterSpec spec;

    KeyPairs(String algorithm, Map<String, KeyStore.Entry> entries) {
      this.algorithm = algorithm;
      this.entries = entries;
    }

    @Override
    public void initialize(AlgorithmParameterSpec parameters, SecureRandom random)
        throws InvalidAlgorithmParameterException {
      spec = specOf(parameters);
    }

    @Override
    public void initialize(int size, SecureRandom random) {
      throw new InvalidParameterException(
          "Cannot initialize without a KeyGenParameterSpec parameter");
    }

    @Override
    public KeyPair generateKeyPair() {
      try {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        if (spec.getAlgorithmParameterSpec() != null) {
          generator.initialize(spec.getAlgorithmParameterSpec());
        } else {
          generator.initialize(
              spec.getKeySize() > 0 ? spec.getKeySize() : algorithm.equals("RSA") ? 2048 : 256);
        }
        KeyPair pair = generator.generateKeyPair();
        entries.put(
            spec.getKeystoreAlias(),
            new KeyStore.PrivateKeyEntry(pair.getPrivate(), new Certificate[] {selfSigned(pair)}));
        return pair;
      } catch (GeneralSecurityException | IOException e) {
        throw new ProviderException(e);
      }
    }

    /** Apps read the public key back from the entry's certificate. */
    private Certificate selfSigned(KeyPair pair) throws GeneralSecurityException, IOException {
      boolean rsa = algorithm.equals("RSA");
      AlgorithmIdentifier scheme =
          new AlgorithmIdentifier(
              rsa
                  ? PKCSObjectIdentifiers.sha256WithRSAEncryption
                  : X9ObjectIdentifiers.ecdsa_with_SHA256);
      X500Name subject = X500Name.getInstance(spec.getCertificateSubject().getEncoded());
      V3TBSCertificateGenerator fields = new V3TBSCertificateGenerator();
      fields.setSerialNumber(new ASN1Integer(spec.getCertificateSerialNumber()));
      fields.setIssuer(subject);
      fields.setSubject(subject);
      fields.setStartDate(new Time(spec.getCertificateNotBefore()));
      fields.setEndDate(new Time(spec.getCertificateNotAfter()));
      fields.setSignature(scheme);
      fields.setSubjectPublicKeyInfo(
          SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded()));
      Signature signer = Signature.getInstance(rsa ? "SHA256withRSA" : "SHA256withECDSA");
      signer.initSign(pair.getPrivate());
      signer.update(fields.generateTBSCertificate().getEncoded());
      byte[] encoded =
          new DERSequence(
                  new ASN1Encodable[] {
                    fields.generateTBSCertificate(), scheme, new DERBitString(signer.sign())
                  })
              .getEncoded();
      return CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(encoded));
    }
  }
}
