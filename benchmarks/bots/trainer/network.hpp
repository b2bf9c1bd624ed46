// A network of two hidden layers, fitted by Adam. Its output is in hundreds of points.
#pragma once
#include "features.hpp"

constexpr int WIDE = 48, NARROW = 16;

struct Weights {
  float first[INPUTS][WIDE], first_bias[WIDE], second[WIDE][NARROW], second_bias[NARROW], last[NARROW],
      last_bias;
};
constexpr int PARAMETERS = sizeof(Weights) / sizeof(float);
using Flat = std::array<float, PARAMETERS>;
inline Flat& flat(Weights& weights) { return reinterpret_cast<Flat&>(weights); }

struct Pass {
  float wide[WIDE], narrow[NARROW], value;

  Pass() {}
  Pass(const Weights& weights, const Features& features) {
    float sums[WIDE], next[NARROW];
    std::copy_n(weights.first_bias, WIDE, sums), std::copy_n(weights.second_bias, NARROW, next);
    for (int in = 0; in < INPUTS; in++)
      for (int out = 0; out < WIDE; out++) sums[out] += features[in] * weights.first[in][out];
    for (int in = 0; in < WIDE; in++) wide[in] = std::max(sums[in], 0.f);
    for (int in = 0; in < WIDE; in++)
#pragma GCC unroll 1
      for (int out = 0; out < NARROW; out++) next[out] += wide[in] * weights.second[in][out];
    value = weights.last_bias;
    for (int in = 0; in < NARROW; in++) value += (narrow[in] = std::max(next[in], 0.f)) * weights.last[in];
  }
};

struct Network {
  // `steady` is a running mean of `live`. It plays, sets the targets, and is what training gives.
  Weights live{}, steady{}, slope{}, mean{}, square{};
  int steps = 0;

  explicit Network(Random& random) {
    std::normal_distribution<float> normal;
    for (auto& row : live.first)
      for (float& weight : row) weight = 0.1f * normal(random);
    for (auto& row : live.second)
      for (float& weight : row) weight = 0.15f * normal(random);
    for (float& weight : live.last) weight = 0.15f * normal(random);
    std::ranges::fill(live.first_bias, 0.1f), std::ranges::fill(live.second_bias, 0.3f);
    steady = live;
  }
  float value(const Features& features) const { return Pass(steady, features).value; }
  void blame(const Features& features, const Pass& pass, float error) {
    float narrow[NARROW], wide[WIDE];
    slope.last_bias += error;
    for (int at = 0; at < NARROW; at++) {
      slope.last[at] += error * pass.narrow[at];
      slope.second_bias[at] += narrow[at] = pass.narrow[at] > 0 ? error * live.last[at] : 0;
    }
    for (int in = 0; in < WIDE; in++) {
      float sum = 0;
#pragma GCC unroll 1
      for (int out = 0; out < NARROW; out++)
        slope.second[in][out] += pass.wide[in] * narrow[out], sum += live.second[in][out] * narrow[out];
      slope.first_bias[in] += wide[in] = sum * (pass.wide[in] > 0);
    }
    for (int in = 0; in < INPUTS; in++)
      if (float feature = features[in])
        for (int out = 0; out < WIDE; out++) slope.first[in][out] += feature * wide[out];
  }
  void step(float rate) {
    constexpr float DECAY = 0.02f, STEADYING = 0.005f;
    rate *= std::min(++steps / 300.f, 1.f);
    for (int at = 0; at < PARAMETERS; at++) {
      float gradient = flat(slope)[at], &weight = flat(live)[at];
      flat(mean)[at] += 0.1f * (gradient - flat(mean)[at]);
      flat(square)[at] += 0.005f * (gradient * gradient - flat(square)[at]);
      weight -= rate * (flat(mean)[at] / (std::sqrt(flat(square)[at]) + 1e-6f) + DECAY * weight);
      flat(steady)[at] += STEADYING * (weight - flat(steady)[at]);
    }
    slope = {};
  }
};
