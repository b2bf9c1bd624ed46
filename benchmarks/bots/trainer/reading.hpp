// rules_engine/bots/hard/reading.py, with its weights read from the input.
#pragma once
#include <cmath>
#include <istream>

#include "hand.hpp"

using Rates = std::array<float, CELLS>;
enum Rate { HOLDS, THROWS, TAKES };
enum Act { THREW, JUST_THREW, TOOK };

// By whether the seat has opened, then by rate. Kin are the twin, a neighbour, one near, and the same number.
inline struct SignWeights {
  float number[13], kin[3][4], couples[13], rack[6];
} sign_weights[2][3];

inline void read_sign_weights(std::istream& input) {
  for (auto& stage : sign_weights)
    for (auto& weights : stage) {
      for (float& weight : weights.number) input >> weight;
      for (auto& act : weights.kin)
        for (float& weight : act) input >> weight;
      for (float& weight : weights.couples) input >> weight;
      for (float& weight : weights.rack) input >> weight;
    }
}

// For each face, the two others that make a meld with it.
inline const auto COUPLES = [] {
  std::array<std::vector<std::pair<int, int>>, CELLS> found;
  for (auto& meld : WHOLE_MELDS)
    if (meld.size() == 3)
      EACH (cell, meld.real) {
        Faces others = meld.real ^ bit(cell);
        found[cell].push_back({lowest(others), lowest(others & (others - 1))});
      }
  return found;
}();

struct Reading {
  // The okey's cell has its hidden copies, and its chance in a draw.
  Rates hidden{}, draws{}, offers{}, danger{};

  explicit Reading(const Hand& hand) : hand(hand) {
    int after = (hand.seat + 1) % 4, before = (hand.seat + 3) % 4, hidden_count[4];
    count_hidden();
    float total = 0, shares_total = 0, offers_total = 1e-9;
    EACH (cell, ALL_FACES) total += hidden[cell];
    Rates holds[4], shares;
    shares.fill(hand.stock_left() + 1);
    for (int seat : {after, (after + 1) % 4, before}) {
      holds[seat] = rates(seat, HOLDS),
      hidden_count[seat] = std::max(hand.racks[seat].size() - kept[seat].size, 0);
      float whole = 1e-9;
      EACH (cell, ALL_FACES) whole += holds[seat][cell] * hidden[cell];
      EACH (cell, ALL_FACES) shares[cell] += holds[seat][cell] *= hidden_count[seat] * total / whole;
    }
    EACH (cell, ALL_FACES) shares_total += shares[cell] = hidden[cell] / shares[cell];
    draws[OKEY] = hidden[OKEY] / (total + hidden[OKEY] + hand.discards / 2.f + 1);
    Rates throws = rates(before, THROWS), takes = rates(after, TAKES);
    Faces fits = hand.melds.vacancies();
    EACH (cell, ALL_FACES & ~(is_101() || hand.opened[before] ? fits : 0))
      offers_total += offers[cell] = hidden[cell] * throws[cell];
    auto& weights = sign_weights[hand.opened[after] > 0][TAKES];
    float scale = (is_101() ? 21.f : 14.f) / std::max(hidden_count[after], 1);
    EACH (cell, ALL_FACES)
      draws[cell] = shares[cell] * (1 - draws[OKEY]) / shares_total, offers[cell] /= offers_total;
    EACH (cell, ALL_FACES) {
      float couples = 0;
      for (auto [one, other] : COUPLES[cell])
        couples += holds[after][one] * shares[one] * holds[after][other] * shares[other];
      float rate =
          takes[cell] *
          weights.couples[std::min<int>(std::lround(std::sqrt(couples / 0.025f) * scale * 1.5f), 12)];
      if (hand.opened[after]) rate *= weights.rack[std::min(hand.racks[after].size(), 6) - 1];
      danger[cell] = hand.opened[after] && fits & bit(cell) ? 1 : std::min(rate, 1.f);
    }
  }

 private:
  const Hand& hand;
  Tiles thrown[4], kept[4];

  void count_hidden() {
    Faces on_table = 0;
    for (auto& meld : hand.melds) on_table |= meld.real;
    for (int cell : hand.stock) hidden[cell]++;
    EACH (place, (bit(hand.stock.size) - 1) & ~hand.undrawn) hidden[hand.stock.at[place]]--;
    for (int seat = 0; seat < 4; seat++) {
      if (seat == hand.seat) continue;
      EACH (cell, hand.racks[seat].held | 1) hidden[cell] += hand.racks[seat].copies(cell);
      Faces gone = hand.opened[seat] ? on_table : 0;
      for (auto* tiles : {&hand.taken[(seat + 1) % 4], &hand.piles[seat]})
        for (int cell : *tiles) thrown[seat].push(cell), gone |= bit(cell);
      for (int cell : hand.taken[seat])
        if (!(gone & bit(cell))) kept[seat].push(cell);
    }
    for (auto& tiles : kept)
      for (int cell : tiles) hidden[cell] = std::max(hidden[cell] - 1, 0.f);
  }
  Rates rates(int seat, Rate rate) const {
    auto& weights = sign_weights[hand.opened[seat] > 0][rate];
    Rates found{};
    EACH (cell, ALL_FACES) found[cell] = weights.number[number(cell) - 1];
    auto weigh = [&](Act act, int cell) {
      Faces face = bit(cell),
            kin[4] = {face, face << 4 | face >> 4, face << 8 | face >> 8, column(cell) ^ face};
      for (int kind = 0; kind < 4; kind++)
        EACH (other, kin[kind] & ALL_FACES) found[other] *= weights.kin[act][kind];
    };
    for (int place = 0; place < thrown[seat].size; place++)
      weigh(place < thrown[seat].size - 2 ? THREW : JUST_THREW, thrown[seat].at[place]);
    for (int cell : kept[seat]) weigh(TOOK, cell);
    return found;
  }
};
