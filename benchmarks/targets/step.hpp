#pragma once

#include "policy.hpp"

/// What is measured. It has a source file of its own, so that it is never inlined.
extern "C" policy::Input step(policy::Controller& controller, policy::Output output);
