#pragma once

/// Sets up RAM, runs the firmware and exits. It needs only a stack.
extern "C" [[noreturn]] void start();

/// Exits with status 99, so that a processor fault fails a test and does not hang it.
extern "C" [[noreturn]] void fault();
