#include "viewer/sound/synth.hpp"

#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

namespace {

using Wave = std::vector<float>;
using glm::mix;
using glm::smoothstep;

/// A state-variable band-pass filter, which stays stable while it is swept.
class Resonator {
 public:
  float operator()(float input, float hertz, float sharpness) {
    const float g = std::tan(full_turn / 2 * hertz / sample_rate);
    const float band = (first_ + g * (input - second_)) / (1 + g * (g + 1 / sharpness));
    second_ += 2 * g * band;
    first_ = 2 * band - first_;
    return band / sharpness;
  }

 private:
  float first_ = 0;
  float second_ = 0;
};

/// What one sound is made with.
struct Voice {
  Random random = art_chance(5);
  std::array<Resonator, 3> filters;
  float phase = 0;

  float hiss() { return random.between(-1, 1); }
  float band(int filter, float hertz, float sharpness) {
    return filters[filter](hiss(), hertz, sharpness);
  }
  /// A tone that may glide, with overtones that each fall by `brightness`.
  float tone(float hertz, float brightness = 0) {
    phase = std::fmod(phase + full_turn * hertz / sample_rate, full_turn);
    return std::sin(phase) / (1 + brightness * (brightness - 2 * std::cos(phase)));
  }
};

float wave(float hertz, float t) { return std::sin(full_turn * hertz * t); }
/// Struck at 0, and dying away over about `ring` seconds.
float struck(float t, float ring) {
  return t < 0 ? 0 : smoothstep(0.0F, 0.004F, t) * std::exp(-t / ring);
}
float swell(float t, float rise, float length) {
  return smoothstep(0.0F, rise, t) * smoothstep(length, rise, t);
}

Wave played(float length, const std::function<float(Voice&, float)>& sample) {
  Voice voice;
  Wave samples(static_cast<std::size_t>(length * sample_rate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float t = static_cast<float>(i) / sample_rate;
    samples[i] = sample(voice, t) * smoothstep(length, length - 0.03F, t);
  }
  return samples;
}

/// Fades the end into the beginning.
Wave looped(Wave samples) {
  constexpr std::size_t overlap = sample_rate / 2;
  const std::size_t length = samples.size() - overlap;
  for (std::size_t i = 0; i < overlap; ++i) {
    const vec3 blend = compass(full_turn / 4 * static_cast<float>(i) / overlap);
    samples[i] = samples[i] * blend.y + samples[length + i] * blend.x;
  }
  samples.resize(length);
  return samples;
}

Wave echoing(Wave samples) {
  samples.resize(samples.size() + sample_rate);
  for (const float delay : {0.067F, 0.113F, 0.19F}) {
    const auto lag = static_cast<std::size_t>(delay * sample_rate);
    for (std::size_t i = lag; i < samples.size(); ++i) samples[i] += 0.38F * samples[i - lag];
  }
  return samples;
}

float wind(Voice& voice, float t) {
  const float gust = 0.55F + 0.3F * wave(0.1F, t) + 0.15F * wave(0.3F, t);
  return 1.5F * voice.band(0, 90 + 160 * gust, 0.9F) * gust +
         voice.band(1, 380 + 420 * gust, 14) * gust * gust + 0.02F * (wave(55, t) + wave(58.2F, t));
}

/// Breath through a mouth that moves from vowel to vowel, with a sibilant now and then.
float whisper(Voice& voice, float t) {
  constexpr std::array vowels{vec2{800, 1250}, vec2{420, 2300}, vec2{330, 2800}, vec2{480, 880},
                              vec2{600, 1900}};
  const float syllable = t * 3.6F + 0.35F * wave(0.7F, t);
  const float within = glm::fract(syllable);
  const auto vowel = [&](int ahead) {
    return vowels[art_chance(static_cast<int>(syllable) + ahead).below(vowels.size())];
  };
  const vec2 formants = mix(vowel(0), vowel(1), smoothstep(0.6F, 1.0F, within));
  const bool sibilant = art_chance(static_cast<int>(syllable)).bits() % 3 == 0;
  const float breath = voice.band(0, formants.x, 7) + 0.8F * voice.band(1, formants.y, 10);
  return (breath * (0.15F + swell(within, 0.35F, 1)) +
          voice.band(2, 5600, 3) * (sibilant ? 0.4F * swell(within, 0.12F, 0.4F) : 0.02F)) *
         (0.75F + 0.25F * wave(0.43F, t));
}

Wave wave_of(Sound sound) {
  switch (sound) {
    case Sound::wind: return looped(played(10.5F, wind));
    case Sound::whisper: return looped(played(7.5F, whisper));
    case Sound::soft_step:
      return played(0.3F, [](Voice& v, float t) {
        const float crackle = v.random.chance(0.03F) ? 1.0F : 0.15F;
        return v.band(0, 130, 1.5F) * 4 * struck(t, 0.04F) +
               v.band(1, 2400, 0.8F) * crackle * swell(t, 0.04F, 0.26F);
      });
    case Sound::hard_step:
      return echoing(played(0.2F, [](Voice& v, float t) {
        return (v.band(0, 190, 3) * 4 + v.band(1, 1300, 2) * 0.6F) *
               (struck(t, 0.018F) + 0.4F * struck(t - 0.07F, 0.02F));
      }));
    case Sound::heartbeat:
      return played(0.45F, [](Voice& v, float t) {
        return v.tone(t < 0.17F ? 66 - 110 * t : 92 - 110 * t, 0.3F) *
               (struck(t, 0.05F) + 0.7F * struck(t - 0.17F, 0.045F));
      });
    case Sound::howl:
      return echoing(played(4, [](Voice& v, float t) {
        const float hertz = 210 + 190 * smoothstep(0.0F, 0.7F, t) -
                            130 * smoothstep(2.0F, 4.0F, t) + 4 * wave(5, t);
        return v.tone(hertz, 0.3F) * swell(t, 0.9F, 4);
      }));
    case Sound::moan:
      return echoing(played(1.8F, [](Voice& v, float t) {
        return (v.filters[0](v.tone(200 + 35 * t + 5 * wave(5.5F, t), 0.7F), 520, 3) +
                v.band(1, 900, 6)) *
               swell(t, 0.9F, 1.8F);
      }));
    case Sound::shriek:
      return echoing(played(1.1F, [](Voice& v, float t) {
        const float hertz = 620 + 480 * swell(t, 0.25F, 1.8F) + 30 * wave(8, t) + 220 * v.hiss();
        return (v.tone(hertz, 0.55F) * (1 + 0.5F * wave(71, t)) + 2 * v.band(0, 2900, 4)) *
               swell(t, 0.15F, 1.1F);
      }));
    case Sound::burn:
      return echoing(played(0.9F, [](Voice& v, float t) {
        return (0.5F * v.tone(1250 - 900 * t + 50 * wave(13, t), 0.4F) +
                1.5F * v.band(0, 4200, 1)) *
               struck(t, 0.3F);
      }));
    case Sound::blow:
      return played(0.7F, [](Voice& v, float t) {
        return v.tone(42 + 90 * std::exp(-t * 14), 0.4F) * struck(t, 0.2F) +
               2 * v.band(0, 1100, 0.7F) * struck(t, 0.07F);
      });
    case Sound::shot:
      return played(0.45F, [](Voice& v, float t) {
        return v.tone(90 + 1500 * std::exp(-t * 30), 0.4F) * struck(t, 0.09F) +
               v.band(0, 3200, 1) * struck(t, 0.05F);
      });
    case Sound::wind_up:
      return played(0.65F, [](Voice& v, float t) { return v.tone(300 + 5200 * t * t, 0.2F) * t; });
    case Sound::burst:
      return played(3.5F, [](Voice& v, float t) {
        return (v.band(0, 70, 1) * 9 + v.band(1, 200 + 3000 * std::exp(-t * 5), 0.6F)) *
                   struck(t, 0.4F) +
               0.04F * v.tone(3100) * swell(t, 0.3F, 3.5F);
      });
    case Sound::paper:
      return played(0.4F, [](Voice& v, float t) {
        return v.band(0, 3000 + 1200 * wave(9, t), 0.9F) * (v.random.chance(0.02F) ? 1 : 0.25F) *
               swell(t, 0.1F, 0.4F);
      });
    case Sound::chime:
      return played(2, [](Voice&, float t) {
        return wave(880, t) * struck(t, 0.4F) +
               (wave(1318, t) + 0.3F * wave(3560, t)) * struck(t - 0.12F, 0.4F);
      });
    case Sound::gate:
      return echoing(played(0.9F, [](Voice& v, float t) {
        return v.filters[0](v.tone(38 + 25 * t, 0.9F), 700 + 300 * t, 12) * swell(t, 0.2F, 0.8F) +
               v.band(1, 1700, 20) * 9 * struck(t, 0.05F) +
               v.band(2, 120, 4) * 14 * struck(t - 0.7F, 0.06F);
      }));
  }
  return {};
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound) {
  const Wave samples = wave_of(sound);
  const auto [low, high] = std::ranges::minmax(samples);
  const float gain = INT16_MAX / std::max(-low, high);
  std::vector<std::int16_t> whole(samples.size());
  std::ranges::transform(samples, whole.begin(),
                         [&](float sample) { return static_cast<std::int16_t>(sample * gain); });
  return whole;
}

}  // namespace wieven::viewer
