// What the network is told: rules_engine/bots/hard/{features,shedding,opening}.py, in the same order.
#pragma once
#include "reading.hpp"

constexpr int TABLE = 33, TURN = 15, SHEDDING = 31, OPENING = 21, INPUTS = TABLE + TURN + SHEDDING + OPENING;
constexpr int DRAWING = -1;
using Features = std::array<float, INPUTS>;

template <class... Values>
void put(float*& out, Values... values) {
  ((*out++ = float(values)), ...);
}
inline float ramp(float value, float low, float high) {
  return std::clamp((value - low) / (high - low), 0.f, 1.f);
}

inline void table_features(float* out, const Hand& hand, const Reading& reading) {
  int stock = hand.stock_left(), unopened = 0;
  put(out, stock / 20.f, ramp(stock, 1, 2), ramp(stock, 2, 3), ramp(stock, 3, 4), ramp(stock, 4, 8),
      ramp(stock, 8, 12));
  for (int step = 1; step < 4; step++) {
    int seat = (hand.seat + step) % 4, size = hand.opened[seat] ? hand.racks[seat].size() : 0;
    unopened += !size;
    put(out, size > 0, hand.opened[seat] == BY_PAIRS, size / 8.f, size == 1, size == 2, size == 3, size == 4);
    put(out, size ? 0 : hand.taken[seat].size / 2.f);
  }
  put(out, unopened == 3, reading.hidden[OKEY] / 2, hand.discards / 20.f);
}

inline void turn_features(float* out, const Hand& hand, const Reading& reading, const Position& plan,
                          int discard) {
  Faces fits = plan.melds.vacancies();
  float room = 0, bait = 0;
  EACH (cell, fits) room += reading.hidden[cell];
  for (auto& meld : plan.melds)
    meld.each_ransom([&](Faces ransom) {
      float chance = 1;
      EACH (cell, ransom) chance *= reading.hidden[cell] / 2;
      bait += chance;
    });
  int rivals = 0, after = (hand.seat + 1) % 4;
  for (int step = 1; step < 4; step++) rivals += hand.rising && !hand.opened[(hand.seat + step) % 4];
  int bar = plan.opened == BY_MELDS && plan.opening ? plan.opening + 1 : plan.bar;
  bool throws = discard > OKEY, next_is_open = hand.opened[after];
  float danger = !throws ? 0 : next_is_open && fits & bit(discard) ? 1 : reading.danger[discard];
  put(out, plan.opened == BY_MELDS, plan.opened == BY_PAIRS, plan.pairs_are_open, room / 10, bait);
  put(out, rivals / 2.f, rivals * std::min(bar - (is_101() ? 101 : 51), 50) / 50.f, discard == DRAWING);
  put(out, 4 * danger * !next_is_open, 2 * danger * next_is_open,
      2 * danger * (next_is_open && hand.racks[after].size() <= 3));
  put(out, throws ? number(discard) / 13.f : 0, throws && fits & bit(discard));
  Rack rack = discard == DRAWING ? plan.rack : plan.rack.without(discard);
  put(out, rack.okeys > 0, rack.okeys > 1);
}

// How many tiles a rack can leave: a bit for each count, and 32 places higher if an okey is spared as well.
class Shedding {
  static constexpr uint64_t WITH_OKEY = 1ULL << 32, FINISHES = WITH_OKEY | 2;
  std::vector<Faces> shapes, ransoms, holding;
  int starts[CELLS + 1] = {};  // Where `holding` has the shapes of each cell.
  Faces second = 0;
  bool pairs;
  uint64_t stamp;

  uint64_t lefts(Rack rack) const {
    static struct {
      Rack rack;
      uint64_t stamp, lefts;
    } known[1 << 10];
    if (!rack.held) return rack.okeys ? 1 | WITH_OKEY : 1;
    auto& slot = known[rack.hash() >> 54];
    if (slot.stamp == stamp && slot.rack == rack) return slot.lefts;
    Faces face = rack.held & -rack.held;
    Rack rest = rack.less(face);
    uint64_t found = lefts(rest) << 1;
    for (int cell = lowest(face), at = starts[cell]; at < starts[cell + 1]; at++)
      if (Faces shape = holding[at]; count(shape & ~rack.held) <= rack.okeys)
        found |= lefts(rack.less(shape & rack.held, count(shape & ~rack.held)));
    if (pairs && rack.twins & face) found |= lefts(rest.less(face));
    if (pairs && rack.okeys) found |= lefts(rest.less(0, 1));
    slot = {rack, stamp, found};
    return found;
  }

 public:
  explicit Shedding(const Position& plan) : pairs(plan.pairs_are_open) {
    static uint64_t stamps;
    stamp = ++stamps, shapes.reserve(128);
    auto consider = [&](Faces shape) {
      if (count(shape & ~plan.rack.held) <= plan.rack.okeys + 1) shapes.push_back(shape);
    };
    if (plan.may_lay_melds())
      for (auto& meld : WHOLE_MELDS)
        if (meld.size() < 5) consider(meld.real);
    plan.each_chain(3,
                    [&](int, Faces chain, int) { consider(chain), second |= count(chain) == 2 ? chain : 0; });
    for (auto& meld : plan.melds) meld.each_ransom([&](Faces ransom) { ransoms.push_back(ransom); });
    std::ranges::sort(shapes), shapes.erase(std::ranges::unique(shapes).begin(), shapes.end());
    holding.reserve(2 * shapes.size());
    EACH (cell, plan.rack.held) {
      starts[cell] = holding.size();
      for (Faces shape : shapes)
        if (shape & bit(cell)) holding.push_back(shape);
      starts[cell + 1] = holding.size();
    }
  }

  void features(float* out, Rack rack, const Reading& reading, Faces withheld) const {
    uint64_t now = lefts(rack), after[CELLS] = {};
    Faces ready = 0, helpers[CELLS] = {};
    auto wait = [&](Faces wanted, Faces used, uint64_t left) {
      EACH (cell, wanted) after[cell] |= left;
      EACH (cell, used) helpers[cell] |= wanted;
    };
    for (Faces shape : shapes) {
      Faces wanted = shape & ~rack.held, used = shape & rack.held;
      if (!wanted)
        ready |= shape;
      else if (count(wanted) <= rack.okeys + 1)
        wait(wanted, count(wanted) == 1 ? used : 0, lefts(rack.less(used, count(wanted) - 1)));
    }
    int swaps = 0;
    for (Faces ransom : ransoms) {
      Faces wanted = ransom & ~rack.held;
      swaps += !wanted;
      if (count(wanted) == 1) wait(wanted, ransom & rack.held, lefts(rack.less(ransom & rack.held, -1)));
    }
    if (pairs) {
      ready |= rack.twins;
      EACH (cell, rack.held ^ rack.twins) wait(bit(cell), bit(cell), lefts(rack.without(cell)));
      if (rack.okeys) wait(ALL_FACES, 0, lefts(rack.without(OKEY)));
    }
    after[OKEY] = lefts(rack.with(OKEY));
    int least = lowest(now);
    float sums[2][5] = {};
    EACH (cell, ALL_FACES | 1)
      for (int offered : {0, 1}) {
        uint64_t left = offered ? after[cell] : after[cell] | now << 1;
        if (!left) continue;
        float rate = !offered               ? reading.draws[cell]
                     : withheld & bit(cell) ? 0
                                            : reading.offers[cell],
              *sum = sums[offered];
        int gain = std::max(least + 1 - lowest(left), 0);
        sum[0] += rate * bool(left & FINISHES), sum[1] += rate * bool(left & WITH_OKEY),
            sum[2] += rate * gain;
        sum[3] += rate * (gain > 1), sum[4] += rate * bool(left & 4);
      }
    float eases[32], hopes = 0, easy_points = 0;
    int stuck = 0, stuck_points = 0, highest = 0;
    EACH (cell, rack.held & ~ready) {
      float ease = 0, hope = 0;
      EACH (helper, helpers[cell])
        ease += reading.draws[helper] + reading.offers[helper] * !(withheld & bit(helper));
      for (auto [one, other] : COUPLES[cell]) hope += reading.hidden[one] * reading.hidden[other] / 20;
      int copies = rack.copies(cell);
      eases[stuck++] = 5 * ease + hope / 2 + 0.2f * bool(second & bit(cell));
      hopes += hope, easy_points += ease * number(cell), stuck_points += copies * number(cell),
          highest = number(cell);
    }
    std::sort(eases, eases + stuck);
    float all_eases = 0;
    for (int at = 0; at < stuck; at++) all_eases += eases[at];
    put(out, least / 5.f, least == 0, least == 1, least == 2, least == 3,
        (rack.size() - rack.okeys - least) / 3.f);
    put(out, rack.size() == 1, rack.size() == 2, rack.points() / 30.f, stuck_points / 30.f, highest / 13.f,
        count(rack.twins & ~ready));
    for (auto& sum : sums) put(out, 3 * sum[0], 3 * sum[1], 2 * sum[2], 5 * sum[3], 3 * sum[4]);
    for (int at = 0; at < 3; at++) put(out, at < stuck ? eases[at] : 0);
    put(out, all_eases / 3, hopes / 3, easy_points / 3, swaps, bool(now & WITH_OKEY),
        bool(now & WITH_OKEY << 1));
  }
};

// The chance of being open after each turn, taking the gains of the tiles as independent.
inline std::array<float, 6> open_by_turn(int gap, const std::array<int, CELLS>& gains,
                                         const Reading& reading) {
  constexpr int STEP = 3, MOST = 20;
  float draws[MOST + 1] = {1}, offers[MOST + 2] = {}, shut[MOST + 1];
  int steps = std::min((gap + STEP - 1) / STEP, MOST);
  EACH (cell, ALL_FACES | 1)
    if (gains[cell]) {
      int step = std::clamp(steps - (std::max(gap - gains[cell], 0) + STEP - 1) / STEP, 0, steps);
      draws[0] -= reading.draws[cell], draws[step] += reading.draws[cell],
          offers[step] += reading.offers[cell];
    }
  for (int step = steps; step > 0; step--) offers[step] += offers[step + 1];
  std::fill_n(shut, MOST + 1, 1.f);
  std::array<float, 6> opened{};
  for (int turn = 1; turn < 6; turn++) {
    for (int left = steps; left > 0; left--) {
      float sum = 0;
      for (int step = 0; step < left; step++) sum += draws[step] * shut[left - step];
      shut[left] = sum * (1 - offers[left]);
    }
    opened[turn] = 1 - shut[steps];
  }
  return opened;
}

// `gains` has the points that each tile would add, and `layout` the best melds of the rack.
inline void opening_features(float* out, const Hand& hand, const Reading& reading, Rack rack,
                             const Layout& layout, const std::array<int, CELLS>& gains) {
  int gap = hand.bar - layout.points, pairs_gap = hand.pairs_bar - rack.pairs();
  float drawn = 0, offered = 0, squared = 0, growth = 0, twin_drawn = reading.draws[OKEY], twin_offered = 0;
  EACH (cell, ALL_FACES | 1) {
    drawn += reading.draws[cell] * gains[cell], offered += reading.offers[cell] * gains[cell];
    squared += reading.draws[cell] * gains[cell] * gains[cell];
  }
  EACH (cell, layout.loose.held)
    for (auto [one, other] : COUPLES[cell])
      growth += number(cell) * reading.draws[one] * reading.draws[other];
  EACH (cell, rack.held ^ rack.twins) twin_drawn += reading.draws[cell], twin_offered += reading.offers[cell];
  std::array<float, 6> by_turn{1, 1, 1, 1, 1, 1};
  if (gap > 0) by_turn = open_by_turn(gap, gains, reading);
  int turns = std::min(hand.stock_left() * 3 / 10, 4);
  float part = std::min(hand.stock_left() * 0.3f - turns, 1.f);
  put(out, gap <= 0, ramp(gap, 0, 60) * 2, ramp(gap, 0, 12), ramp(-gap, 0, 30), drawn / 8, offered / 8,
      squared / 200, growth * 8);
  put(out, 2 * by_turn[1], 2 * by_turn[2], 2 * by_turn[4],
      2 * (by_turn[turns] * (1 - part) + by_turn[turns + 1] * part));
  put(out, pairs_gap <= 0, pairs_gap == 1, pairs_gap == 2, ramp(-pairs_gap, 0, 2));
  put(out, 3 * twin_drawn * (pairs_gap == 1), 3 * twin_offered * (pairs_gap == 1),
      3 * twin_drawn * (pairs_gap == 2));
  put(out, std::min(count(layout.loose.held & ~hand.melds.vacancies()), 4) / 4.f,
      count(rack.held & hand.melds.vacancies()) / 4.f);
}
