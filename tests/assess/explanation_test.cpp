#include "assess/explanation.hpp"

#include <doctest/doctest.h>

#include "tests/support/plants.hpp"

namespace xieta::test {

TEST_CASE("alternating against tit for two tats has shares and losses in closed form") {
  const Model plant = tit_for_two_tats();
  const double b = 0.9;
  Task task = make_rewards(plant.symbols, b, [](std::size_t x, std::size_t y) {
    return y == 0 ? 1.0 + x : x == 0 ? -2 : 0.5;
  });
  // Sends d, then c. Only an answer that the plant never gives leads to the third node.
  const Controller controller{plant.symbols,
                              {Input(1), Input(0), Input(0)},
                              {Node(1), Node(2), Node(0), Node(0), Node(0), Node(0)}};
  const std::vector<NodeStory> stories = explain(plant, task, controller, 3);
  const double calm = (2 + b) / (1 - b * b), wary = 1 + b * calm, angry = -2 + b * calm;
  CHECK(stories[0].share == doctest::Approx(1 / (1 + b)).epsilon(1e-3));
  CHECK(stories[0].runner_up->input == 0);
  CHECK(stories[0].runner_up->loss == doctest::Approx(calm - (1 + b * calm)));
  CHECK(stories[1].runner_up->loss == doctest::Approx(wary - (2 + b * angry)));
  CHECK(stories[1].history.at(0).output == 0);
  CHECK((stories[2].share == 0 && stories[2].depth == 1 && !stories[2].runner_up));
  CHECK(stories[2].history.at(0).output == 1);
  CHECK(explain(plant, task, controller, 2).back().node == 1);
}

TEST_CASE("on a hidden model, a runner-up is judged by the belief, and must be allowed") {
  // A coin is tossed unseen at every step. Input 0 pays 4 on heads, input 1 always 1, and 2 pays 9.
  Model plant = make_plant(numbered_symbols(3, 1), 2, [](std::size_t state, std::size_t input) {
    const double reward = input == 0 ? 4.0 * state : input == 1 ? 1 : 9;
    return std::vector<Branch>{{Output(0), State(0), 0.5, reward, 10},
                               {Output(0), State(1), 0.5, reward, 20}};
  });
  plant.start = {{State(0), 0.5}, {State(1), 0.5}};
  Task task(plant.symbols, 0.9);
  task.forbid(Mode(0), Input(2));
  const NodeStory story = explain(plant, task, {plant.symbols, {Input(0)}, {Node(0)}}, 1).at(0);
  CHECK(story.evidence == doctest::Approx(30));
  CHECK(story.runner_up->input == 1);
  CHECK(story.runner_up->loss == doctest::Approx(1));
}

}  // namespace xieta::test
