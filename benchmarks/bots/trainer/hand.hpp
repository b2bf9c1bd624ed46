// One hand of an open game: only as much of the rules as training needs.
#pragma once
#include <random>

#include "racks.hpp"

enum Game { OKEY_101, OKEY_101_ROUNDS, OKEY_51 };
enum Opened { NOT_OPEN, BY_MELDS, BY_PAIRS };
using Random = std::mt19937_64;
inline Game game;
inline bool is_101() { return game != OKEY_51; }

// A seat's rack and the table.
struct Position {
  Rack rack;
  Melds melds;
  Opened opened;
  bool pairs_are_open;
  int bar, pairs_bar;
  int opening = 0;  // The points or pairs of an opening made in this turn.

  bool may_lay_melds() const { return opened != BY_PAIRS; }
  bool may_lay_pairs() const { return !opened || pairs_are_open; }
  void lay(const Melds& laid) {
    if (!laid.size) return;
    int points = 0;
    for (auto& meld : laid) melds.push(meld), rack = after_laying(rack, meld), points += meld.points();
    if (opened) return;
    opened = laid.at[0].kind == PAIR ? BY_PAIRS : BY_MELDS;
    pairs_are_open |= opened == BY_PAIRS, opening = opened == BY_PAIRS ? laid.size : points;
  }
  void add(int index, int cell, bool as_okey = false) {
    Meld& meld = melds.at[index];
    meld.span |= bit(cell), meld.okeys += as_okey, meld.real |= as_okey ? 0 : bit(cell);
    rack = rack.without(as_okey ? OKEY : cell);
  }
  bool add_any(bool okey) {
    if (rack.size() < 2 || (okey && !rack.okeys)) return false;
    for (int index = 0; index < melds.size; index++)
      if (Faces fits = melds.at[index].vacancies() & (okey ? ALL_FACES : rack.held))
        return add(index, lowest(fits), okey), true;
    return false;
  }
  void swap(int index, Faces ransom) {
    Meld& meld = melds.at[index];
    int freed = meld.kind == SET ? meld.okeys : 1;
    meld.real |= ransom, meld.okeys -= freed, rack = rack.less(ransom, -freed);
  }
  bool swap_at(int index) {
    Faces paid = 0;
    melds.at[index].each_ransom([&](Faces ransom) {
      if (!(ransom & ~rack.held)) paid = ransom;
    });
    if (paid) swap(index, paid);
    return paid;
  }
  void swap_all() {
    for (int index = 0; index < melds.size; index++)
      while (swap_at(index)) {
      }
  }
  // Each run of one to `longest` faces that would lengthen a meld, with the meld's index.
  template <class Visit>
  void each_chain(int longest, Visit visit) const {
    for (int index = 0; index < melds.size; index++) {
      const Meld& meld = melds.at[index];
      EACH (first, meld.vacancies()) {
        Faces chain = 0, face = bit(first);
        for (int size = 0; size < (meld.kind == RUN ? longest : 1) && face & ALL_FACES; size++) {
          visit(index, chain |= face, lowest(face));
          face = bit(first) < meld.span ? face >> 4 : face << 4;
        }
      }
    }
  }
};

struct Tiles {
  int size = 0;
  uint8_t at[60];

  void push(int cell) { at[size++] = cell; }
  const uint8_t* begin() const { return at; }
  const uint8_t* end() const { return at + size; }
};

struct Hand {
  Rack racks[4];
  Melds melds;
  Opened opened[4] = {};
  Tiles stock, piles[4], taken[4];
  uint64_t undrawn;
  int indicator, okey_number, seat = 0, discards = 0, bar, pairs_bar, scores[4] = {};
  bool rising, drawn = true, over = false;

  Hand(Random& random, bool rising) : bar(is_101() ? 101 : 51), pairs_bar(is_101() ? 5 : 4), rising(rising) {
    indicator = 4 + random() % 52, okey_number = number(indicator) % 13 + 1;
    std::vector<int> tiles{OKEY, OKEY};
    EACH (cell, ALL_FACES) tiles.insert(tiles.end(), int(cell) == indicator ? 1 : 2, cell);
    std::shuffle(tiles.begin(), tiles.end(), random);
    for (int place = 0; place < 105; place++)
      if (place <= (is_101() ? 84 : 56))
        racks[place % 4] = racks[place % 4].with(tiles[place]);
      else
        stock.push(tiles[place]);
    undrawn = bit(stock.size) - 1;
  }
  int stock_left() const { return count(undrawn); }
  int on_offer() const { return piles[(seat + 3) % 4].end()[-1]; }
  Position position() const {
    return {racks[seat], melds, opened[seat], std::ranges::count(opened, BY_PAIRS) > 0, bar, pairs_bar};
  }
  // Each turn has its own tile of the stock, so that two playings keep the same luck after a take.
  void draw() {
    int place = discards <= stock.size && undrawn >> (discards - 1) & 1 ? discards - 1 : lowest(undrawn);
    undrawn ^= bit(place), racks[seat] = racks[seat].with(stock.at[place]), drawn = true;
  }
  void take() {
    racks[seat] = racks[seat].with(on_offer()), taken[seat].push(on_offer());
    piles[(seat + 3) % 4].size--, drawn = true;
  }
  void end_turn(const Position& after, int discard) {
    bool in_one_go = game == OKEY_101 && std::ranges::count(opened, NOT_OPEN) == 4;
    if (after.opening && rising) (after.opened == BY_PAIRS ? pairs_bar : bar) = after.opening + 1;
    racks[seat] = after.rack.without(discard), melds = after.melds, opened[seat] = after.opened;
    piles[seat].push(discard), discards++;
    if (!racks[seat].size()) return score(1 << ((discard == OKEY) + (after.opened == BY_PAIRS) + in_one_go));
    if (is_101() && (discard == OKEY || melds.vacancies() & bit(discard))) scores[seat] += 101;
    seat = (seat + 1) % 4, drawn = false;
    if (!undrawn || discards >= 59) score(0);
  }
  // What the rack's closed finish is multiplied by, or 0.
  int closed_finish(Rack rack) const {
    if (is_101() || opened[seat]) return 0;
    auto is_whole = [](Rack tiles) { return best_worth(tiles, BY_TILES) / 512 == 14; };
    if (rack.pairs() < 7 && best_worth(rack, BY_TILES) / 512 < 13) return 0;
    if (rack.okeys && rack.without(OKEY).pairs() == 7) return 4;
    if ((rack.okeys && is_whole(rack.without(OKEY))) || rack.pairs() == 7) return 2;
    EACH (cell, rack.held)
      if (is_whole(rack.without(cell))) return 1;
    return 0;
  }
  // `times` is 0 if nobody finished.
  int cost(Rack rack, Opened how, int times) const {
    if (game == OKEY_51) return times ? (rack.points() + rack.okeys * okey_number) * times + 51 * !how : 0;
    if (game == OKEY_101_ROUNDS && !times) return 101 * rack.okeys;
    times = std::max(times, 1);
    if (!how) return 202 * (game == OKEY_101 ? times : std::min(times, 2));
    return rack.points() * (how == BY_PAIRS ? 2 : 1) * times + 101 * rack.okeys;
  }
  void score(int times) {
    for (int each = 0; each < 4; each++)
      scores[each] +=
          times && each == seat ? -101 * times * is_101() : cost(racks[each], opened[each], times);
    over = true;
  }
  float lead(int of) const { return (scores[0] + scores[1] + scores[2] + scores[3] - 4 * scores[of]) / 3.f; }
};
