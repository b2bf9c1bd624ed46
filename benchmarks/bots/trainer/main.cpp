// Fits Hard's value of a turn in one open game, against three Medium. `python -m benchmarks.bots.train` runs
// it.
//
// At each decision the best option and a few others are played on to the next one, with the same hidden
// tiles. The network learns each option's value from its successor's, and above all the differences between
// them.
//
// Arguments: game, hands, seed, first learning rate. Input: the signs' weights, then any network to start
// from.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>

#include "learner.hpp"

constexpr int TRIED = 3, BATCH = 48, REPLAYS = 16, REPORTS = 3;
constexpr size_t MEMORY = 400'000;
// The weight of an error that all the options of a decision share, and the spread of the options tried.
constexpr float SHARED = 0.15f, TEMPERATURE = 0.05f;

struct Trial {
  Features features, next;
  float reward;
  bool ends;
};
struct Lesson {
  int size;
  Trial trials[TRIED];
};

// A hand played on until the learner has a decision, or to its end.
struct Line {
  Hand hand;
  std::optional<Decision> decision;

  Line(const Hand& start, int seat, const Network& network) : hand(start) {
    while (!hand.over) {
      if (hand.seat != seat)
        medium::play_turn(hand);
      else if (decision.emplace(hand, network); decision->forced)
        hand = *decision->forced;
      else
        return;
    }
  }
};

class Trainer {
  std::vector<Lesson> lessons;
  size_t taught = 0;

  std::vector<const Option*> to_try(const Decision& decision) {
    std::extreme_value_distribution<float> noise;
    float spread = TEMPERATURE * (random() % 4 ? 1 : 6);
    std::vector<std::pair<float, const Option*>> ranked;
    const Option* best = &decision.best();
    for (auto& option : decision.options) {
      // A draw is always tried against a take, and opening against waiting is favoured.
      bool differs = decision.positions[option.plan].opened != decision.positions[best->plan].opened;
      float favour = &option == best ? 1e6 : option.discard == DRAWING ? 1e3 : 0.1f * differs;
      ranked.push_back({option.value + spread * noise(random) + favour, &option});
    }
    std::ranges::sort(ranked, std::greater());
    std::vector<const Option*> found;
    for (auto [rank, option] : ranked)
      if (found.size() < TRIED) found.push_back(option);
    return found;
  }
  void study(float rate) {
    for (int each = 0; each < BATCH; each++) {
      const Lesson& lesson = lessons[random() % lessons.size()];
      Pass passes[TRIED];
      float errors[TRIED], mean = 0;
      for (int at = 0; at < lesson.size; at++) {
        const Trial& trial = lesson.trials[at];
        passes[at] = Pass(network.live, trial.features);
        errors[at] = passes[at].value - trial.reward - (trial.ends ? 0 : network.value(trial.next));
        mean += errors[at] / lesson.size;
      }
      for (int at = 0; at < lesson.size; at++)
        network.blame(lesson.trials[at].features, passes[at], errors[at] - (1 - SHARED) * mean);
    }
    network.step(rate);
  }

 public:
  Random random;
  Network network;

  explicit Trainer(uint64_t seed) : random(seed), network(random) { lessons.reserve(MEMORY); }

  // The learner's lead, in a hand in which it always follows its best option.
  float play(Hand start, int seat, float rate) {
    auto line = std::make_unique<Line>(start, seat, network);
    while (!line->hand.over) {
      std::unique_ptr<Line> followed;
      Lesson lesson;
      lesson.size = 0;
      for (const Option* option : to_try(*line->decision)) {
        Hand thrown = line->decision->after(*option);
        auto next = std::make_unique<Line>(thrown, seat, network);
        Trial& trial = lesson.trials[lesson.size++];
        trial = {option->features, {}, (next->hand.lead(seat) - thrown.lead(seat)) / 100, next->hand.over};
        if (!trial.ends) {
          const Option& best = next->decision->best();
          trial.next = best.features, trial.reward += best.value - network.value(best.features);
        }
        if (!followed) followed = std::move(next);
        if (!rate) break;
      }
      line = std::move(followed);
      if (!rate) continue;
      if (lessons.size() < MEMORY)
        lessons.push_back(lesson);
      else
        lessons[taught % MEMORY] = lesson;
      if (++taught % (BATCH / REPLAYS) == 0 && taught > 2000) study(rate);
    }
    return line->hand.lead(seat);
  }
};

int main(int, char** arguments) {
  game = Game(std::atoi(arguments[1]));
  int hands = std::atoi(arguments[2]), between = std::max(hands / REPORTS, 1);
  static Trainer trainer(std::atoi(arguments[3]));
  float rate = std::atof(arguments[4]), leads = 0;
  read_sign_weights(std::cin);
  if (!(std::cin >> std::ws).eof())
    for (float& weight : flat(trainer.network.live)) std::cin >> weight;
  trainer.network.steady = trainer.network.live;
  for (int played = 1; played <= hands; played++) {
    // Some hands have the other setting of the rising bar, as a private table may.
    Hand hand(trainer.random, is_101() == (rate && played % 11 == 0)), sparring = hand;
    int seat = played % 4;
    // Medium's lead in the same seat averages 0, and takes much of the luck out of the report.
    while (!sparring.over) medium::play_turn(sparring);
    leads += trainer.play(hand, seat, rate * (1.05f - float(played) / hands)) - sparring.lead(seat);
    if (played % between == 0)
      std::fprintf(stderr, "%d hands: lead %.1f\n", played, leads / between), leads = 0;
  }
  for (float weight : flat(trainer.network.steady)) std::printf("%.6f\n", weight);
}
