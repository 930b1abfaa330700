package fetch

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"slices"
)

// tlsConfig adds to Go's defaults what older servers need and curl accepts.
// Certificates are verified as by default.
func tlsConfig(roots *x509.CertPool) *tls.Config {
	var suites []uint16
	for _, suite := range tls.CipherSuites() {
		suites = append(suites, suite.ID)
	}
	// Go offers these last. They lack forward secrecy, and Okur sends no secret.
	suites = append(suites, tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA)
	// Apache and IIS renegotiate for each folder that has its own TLS settings.
	// Go refuses a certificate that changes on the way.
	return &tls.Config{RootCAs: roots, CipherSuites: suites, Renegotiation: tls.RenegotiateFreelyAsClient} //nolint:gosec // see above
}

// LacksIntermediate reports whether err is from a site that sent its own
// certificate without its issuer's, which a browser would have looked up.
func LacksIntermediate(err error) bool {
	failure, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok || !errors.As(err, new(x509.UnknownAuthorityError)) || len(failure.UnverifiedCertificates) == 0 {
		return false
	}
	own := failure.UnverifiedCertificates[0]
	return !slices.ContainsFunc(failure.UnverifiedCertificates, func(sent *x509.Certificate) bool {
		return bytes.Equal(sent.RawSubject, own.RawIssuer)
	})
}
