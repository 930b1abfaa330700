// Package valkeytest runs a real Valkey or Redis server on loopback.
package valkeytest

import (
	"net"
	"os/exec"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/okur-reader/okur/internal/testenv"
)

// A Server runs until its test ends, and keeps nothing on disk.
type Server struct {
	URL string

	t             testing.TB
	program, port string
	options       []string
	process       *exec.Cmd
}

// New starts a server, or skips the test if none is installed.
func New(t testing.TB, options ...string) *Server {
	t.Helper()
	program := testenv.Program(t, "valkey-server", "redis-server")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_ = listener.Close()
	_, port, _ := net.SplitHostPort(address)
	s := &Server{URL: "redis://" + address, t: t, program: program, port: port, options: options}
	s.Start()
	return s
}

// Start starts a killed server again, empty and at the same address.
func (s *Server) Start() {
	s.t.Helper()
	s.process = exec.Command(s.program, append([]string{"--bind", "127.0.0.1", "--port", s.port, "--save", "", "--dir", s.t.TempDir()}, s.options...)...)
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(s.Kill)
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		_, err := s.do("PING")
		if err == nil {
			return
		}
		if time.Since(start) > 20*time.Second {
			s.t.Fatalf("%s did not start: %v", s.program, err)
		}
	}
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// Do runs one command on a connection of its own.
func (s *Server) Do(command string, args ...any) any {
	s.t.Helper()
	reply, err := s.do(command, args...)
	if err != nil {
		s.t.Fatalf("%s: %v", command, err)
	}
	return reply
}

func (s *Server) do(command string, args ...any) (any, error) {
	conn, err := redis.DialURL(s.URL)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	return conn.Do(command, args...)
}
