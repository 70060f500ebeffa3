#pragma once

#include <vector>

#include "learn/learn.hpp"
#include "learn/learned.hpp"
#include "learn/refinement.hpp"

// The stages of learn() around the race, each in a source file of its own.
namespace xieta {

/// A longer log is sampled for the search, and the winners are then refitted on all of it.
inline constexpr std::size_t steps_to_race = 200'000;

/// The settings worth trying on this log, of the learners that `options` allows.
std::vector<Method> methods_for(const Traces& traces, const LearnOptions& options);

/// Gives a model of `part`, which is a slice of the finer log, the mean of each measured column.
///
/// A branch gets the mean of its (input, output). In a tracked model it then moves towards its own
/// mean, as far as the spread between states exceeds chance. A step that the log never shows gets
/// the mean of its output, or else of all; one that it shows but never measured gets 0. Under a
/// delay the input that is sent and the one that arrives each have a part, and the two add up.
void add_means(Fitted& fitted, const Traces& part, const Refinement& fine);

/// add_means(), and then coarsened().
Fitted in_plain_symbols(Fitted fitted, const Traces& part, const Refinement& fine);

/// Splits the log into random halves split_count times, by device if it has several, and fits each
/// half from nothing. The `methods` take turns, a split each, so the fits also differ as the rival
/// structures do.
std::vector<Fitted> half_sample_replicates(const Refinement& fine,
                                           const std::vector<Method>& methods, std::uint64_t seed,
                                           const Workers& workers);

/// Counts a log's steps. With `find_avoided`, it also notes the inputs that never followed each, as
/// in a log taken under a controller. A learner that sees no difference between those situations
/// and others merges them, and so would vouch for inputs that were never tried there.
Origin origin_of(const Traces& traces, bool find_avoided);

/// Adds what a log of several episodes shows: which steps end one, how long they last otherwise,
/// and whether they stayed in different states.
void describe_episodes(const Log& log, Origin& origin);

/// See Origin::tails.
Measurements tails_of(const Log& log);

/// Sets a model's Fitted::device_states, by following each device through the log.
void place_devices(Fitted& fitted, const Log& log);
/// See Origin::devices. `best` is the first component.
std::vector<Device> devices_of(const Log& log, const Fitted& best);

}  // namespace xieta
