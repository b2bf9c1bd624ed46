// Racks as bits, and their best runs and sets. A face is the bit 4 * number + colour.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <vector>

using Faces = uint64_t;
constexpr Faces ALL_FACES = ((1ULL << 52) - 1) << 4, FIRST_COLOUR = 0x1111111111111111;
constexpr int OKEY = 0, CELLS = 56;

inline Faces bit(int cell) { return 1ULL << cell; }
inline int count(Faces faces) { return std::popcount(faces); }
inline int lowest(Faces faces) { return std::countr_zero(faces); }
inline int number(int cell) { return cell / 4; }
inline Faces column(int cell) { return 15ULL << (cell & ~3); }

#define EACH(cell, faces) \
  for (Faces rest_ = (faces), cell; rest_ && (cell = lowest(rest_), true); rest_ &= rest_ - 1)

inline int points_of(Faces faces) {
  int sum = 0;
  EACH (cell, faces) sum += number(cell);
  return sum;
}

struct Rack {
  Faces held = 0, twins = 0;
  int okeys = 0;

  bool operator==(const Rack&) const = default;
  int size() const { return count(held) + count(twins) + okeys; }
  int points() const { return points_of(held) + points_of(twins); }
  int copies(int cell) const { return cell == OKEY ? okeys : (held >> cell & 1) + (twins >> cell & 1); }
  int pairs() const { return count(twins) + std::min(okeys, count(held ^ twins)); }
  Rack less(Faces faces, int wild = 0) const {
    return {held ^ (faces & ~twins), twins & ~faces, okeys - wild};
  }
  Rack without(int cell) const { return cell == OKEY ? less(0, 1) : less(bit(cell)); }
  Rack with(int cell) const {
    return cell == OKEY ? less(0, -1) : Rack{held | bit(cell), twins | (held & bit(cell)), okeys};
  }
  uint64_t hash() const { return (held + okeys) * 0x9E3779B97F4A7C15 ^ twins * 0xC2B2AE3D27D4EB4F; }
};

enum Kind : uint8_t { RUN, SET, PAIR };

// `span` has a run's faces, all four colours of a set, or a pair's face.
struct Meld {
  Faces span, real;
  Kind kind;
  uint8_t okeys;

  int size() const { return kind == PAIR ? 2 : count(real) + okeys; }
  int points() const { return kind == RUN ? points_of(span) : size() * number(lowest(span)); }
  Faces vacancies() const {
    if (kind == RUN) return (span << 4 | span >> 4) & ~span & ALL_FACES;
    return kind == SET && size() < 4 ? span & ~real : 0;
  }
  template <class Visit>
  void each_ransom(Visit visit) const {
    if (!okeys) return;
    if (kind != RUN) return visit(kind == SET ? span & ~real : span);
    EACH (cell, span & ~real) visit(bit(cell));
  }
};

struct Melds {
  int size = 0;
  Meld at[48];

  Melds() {}
  Melds(const Melds& other) { *this = other; }
  void operator=(const Melds& other) { std::copy_n(other.at, size = other.size, at); }
  void push(const Meld& meld) { at[size++] = meld; }
  const Meld* begin() const { return at; }
  const Meld* end() const { return at + size; }
  Faces vacancies() const {
    Faces found = 0;
    for (auto& meld : *this) found |= meld.vacancies();
    return found;
  }
};

inline Rack after_laying(Rack rack, const Meld& meld) {
  return meld.kind == PAIR && !meld.okeys ? rack.less(meld.real).less(meld.real)
                                          : rack.less(meld.real, meld.okeys);
}

struct Shape {
  Meld meld;
  int worth[2];
};
enum Scale { BY_POINTS, BY_TILES };

// Every run of three to five faces, and every set.
inline const std::vector<Meld> WHOLE_MELDS = [] {
  std::vector<Meld> found;
  for (int cell = 4; cell < CELLS; cell++) {
    for (int size = 3; size <= 5 && number(cell) + size <= 14; size++) {
      Faces run = (FIRST_COLOUR & (bit(4 * size) - 1)) << cell;
      found.push_back({run, run, RUN, 0});
    }
    found.push_back({column(cell), column(cell) ^ bit(cell), SET, 0});
    if (cell % 4 == 0) found.push_back({column(cell), column(cell), SET, 0});
  }
  return found;
}();

// By lowest real tile, then by the most okeys: the best meld of each choice of real tiles.
inline const auto SHAPES = [] {
  std::map<std::pair<int, Faces>, Meld> best;
  for (auto& whole : WHOLE_MELDS)
    for (Faces real = whole.real; real; real = (real - 1) & whole.real) {
      Meld meld{whole.span, real, whole.kind, uint8_t(count(whole.real ^ real))};
      auto [known, is_new] = best.try_emplace({meld.okeys, real}, meld);
      if (meld.points() > known->second.points()) known->second = meld;
    }
  std::array<std::array<std::vector<Shape>, 3>, CELLS> found;
  for (auto& [key, meld] : best)
    for (int okeys = meld.okeys; okeys <= 2; okeys++)
      found[lowest(meld.real)][okeys].push_back(
          {meld, {meld.points() * 32 + meld.size(), meld.size() * 512 + meld.points()}});
  return found;
}();

// The rack less the tiles that no meld could hold.
inline Rack useful(Rack rack) {
  if (rack.okeys > 1) return rack;
  Faces held = rack.held, a = held & FIRST_COLOUR, b = held >> 1 & FIRST_COLOUR;
  Faces c = held >> 2 & FIRST_COLOUR, d = held >> 3 & FIRST_COLOUR, starts = held & held >> 4 & held >> 8;
  Faces found = rack.okeys
                    ? held << 4 | held << 8 | held >> 4 | held >> 8 | 15 * (a & b | c & d | (a | b) & (c | d))
                    : starts | starts << 4 | starts << 8 | 15 * (a & b & (c | d) | c & d & (a | b));
  return {held & found, rack.twins & found, rack.okeys};
}

inline int best_worth(Rack rack, Scale scale) {
  static struct {
    Rack rack;
    int worth;
  } known[2][1 << 13];
  rack = useful(rack);
  if (!rack.held) return 0;
  auto& slot = known[scale][rack.hash() >> 51];
  if (slot.rack == rack) return slot.worth;
  int cell = lowest(rack.held), best = best_worth(rack.without(cell), scale);
  for (auto& [meld, worth] : SHAPES[cell][rack.okeys])
    if (!(meld.real & ~rack.held))
      best = std::max(best, worth[scale] + best_worth(rack.less(meld.real, meld.okeys), scale));
  slot = {rack, best};
  return best;
}

inline int most_points(Rack rack) { return best_worth(rack, BY_POINTS) / 32; }

struct Layout {
  Melds melds;
  Rack loose;
  int points = 0;

  void lay(const Meld& meld) { melds.push(meld), loose = after_laying(loose, meld), points += meld.points(); }
};

// With `keep`, a tile is left over.
inline Layout best_melds(Rack rack, Scale scale = BY_POINTS, bool keep = false) {
  Layout layout{{}, rack};
  for (Rack left = useful(rack); int goal = best_worth(left, scale); left = useful(left)) {
    int cell = lowest(left.held);
    Rack next = left.without(cell);
    for (auto& [meld, worth] : SHAPES[cell][left.okeys])
      if (!(meld.real & ~left.held) &&
          worth[scale] + best_worth(left.less(meld.real, meld.okeys), scale) == goal) {
        layout.lay(meld), next = left.less(meld.real, meld.okeys);
        break;
      }
    left = next;
  }
  if (!keep || layout.loose.size() || !rack.size()) return layout;
  int kept = lowest(rack.held);
  EACH (cell, rack.held | (rack.okeys > 0))
    if (best_worth(rack.without(cell), scale) > best_worth(rack.without(kept), scale)) kept = cell;
  layout = best_melds(rack.without(kept), scale);
  layout.loose = layout.loose.with(kept);
  return layout;
}

inline Layout best_pairs(Rack rack, bool keep) {
  Layout layout{{}, rack};
  EACH (cell, rack.twins)
    if (layout.loose.size() >= 2 + keep) layout.lay({bit(cell), bit(cell), PAIR, 0});
  while (layout.loose.okeys && layout.loose.held && layout.loose.size() >= 2 + keep) {
    Faces highest = std::bit_floor(layout.loose.held);
    layout.lay({highest, highest, PAIR, 1});
  }
  return layout;
}
