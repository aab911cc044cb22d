#include "viewer/sound/mixer.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <sndfile.h>
#include <unistd.h>

#include <map>
#include <stdexcept>

namespace wieven::viewer {

namespace {

constexpr int stereo = 2;
constexpr int one_shots = 16;  ///< The oldest gives way.

/// ALSA reports a missing sound card at length on standard error; silence is no error here.
ALCdevice* open_speakers() {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  ALCdevice* device = alcOpenDevice(nullptr);
  dup2(errors, STDERR_FILENO);
  close(nowhere);
  close(errors);
  return device;
}

void shape(ALuint source, const Playing& how) {
  const Vec2 from = how.from.value_or(Vec2{});
  alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
  alSource3f(source, AL_POSITION, -from.y, 0, -from.x);
  alSourcef(source, AL_GAIN, how.gain);
  alSourcef(source, AL_PITCH, how.pitch);
}

}  // namespace

struct Mixer::Device {
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{nullptr, sf_close};
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> output{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
  std::array<ALuint, sound_count> buffers{};
  std::array<ALuint, one_shots> sources{};
  std::map<int, ALuint> loops;
  int next = 0;
  double owed = 0;  ///< Frames not yet rendered.

  /// Each sound is made when it is first heard.
  ALint buffer(Sound sound) {
    ALuint& name = buffers[static_cast<int>(sound)];
    if (name == 0) {
      const std::vector<std::int16_t> samples = synthesise(sound);
      alGenBuffers(1, &name);
      alBufferData(name, AL_FORMAT_MONO16, samples.data(),
                   static_cast<ALsizei>(samples.size() * sizeof samples[0]), sample_rate);
    }
    return static_cast<ALint>(name);
  }
};

Mixer::Mixer(const std::string& file, bool aloud) {
  auto device = std::make_unique<Device>();
  const ALCint to_file[]{ALC_FORMAT_CHANNELS_SOFT,
                         ALC_STEREO_SOFT,
                         ALC_FORMAT_TYPE_SOFT,
                         ALC_SHORT_SOFT,
                         ALC_FREQUENCY,
                         sample_rate,
                         0};
  if (!file.empty()) {
    SF_INFO format{
        .samplerate = sample_rate, .channels = stereo, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    device->file.reset(sf_open(file.c_str(), SFM_WRITE, &format));
    if (!device->file) throw std::runtime_error(file + ": " + sf_strerror(nullptr));
    device->output.reset(alcLoopbackOpenDeviceSOFT(nullptr));
  } else if (aloud) {
    device->output.reset(open_speakers());
  }
  if (device->output)
    device->context.reset(alcCreateContext(device->output.get(), file.empty() ? nullptr : to_file));
  if (!device->context && !file.empty())
    throw std::runtime_error(file + ": OpenAL cannot render to a file");
  if (!device->context) return;
  alcMakeContextCurrent(device->context.get());
  alDistanceModel(AL_NONE);  // Loudness follows the rules' hearing instead.
  alGenSources(one_shots, device->sources.data());
  device_ = std::move(device);
}

Mixer::~Mixer() {
  if (!device_) return;
  alDeleteSources(one_shots, device_->sources.data());
  for (const auto& [channel, source] : device_->loops) alDeleteSources(1, &source);
  alDeleteBuffers(sound_count, device_->buffers.data());
  alcMakeContextCurrent(nullptr);
}

void Mixer::set_volume(float volume) {
  if (device_) alListenerf(AL_GAIN, volume);
}

void Mixer::play(Sound sound, const Playing& how) {
  if (!device_ || how.gain <= 0) return;
  const ALuint source = device_->sources[device_->next];
  device_->next = (device_->next + 1) % one_shots;
  alSourceStop(source);
  alSourcei(source, AL_BUFFER, device_->buffer(sound));
  shape(source, how);
  alSourcePlay(source);
}

void Mixer::sustain(int channel, Sound sound, const Playing& how) {
  if (!device_ || (how.gain <= 0 && !device_->loops.contains(channel))) return;
  ALuint& source = device_->loops[channel];
  if (source == 0) {
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, device_->buffer(sound));
    alSourcei(source, AL_LOOPING, AL_TRUE);
    alSourcePlay(source);
  }
  shape(source, how);
}

void Mixer::render(float elapsed) {
  if (!device_ || !device_->file) return;
  device_->owed += static_cast<double>(elapsed) * sample_rate;
  const auto frames = static_cast<ALCsizei>(device_->owed);
  if (frames == 0) return;
  device_->owed -= frames;
  std::vector<std::int16_t> samples(static_cast<std::size_t>(frames) * stereo);
  alcRenderSamplesSOFT(device_->output.get(), samples.data(), frames);
  if (sf_writef_short(device_->file.get(), samples.data(), frames) != frames)
    throw std::runtime_error(std::string("the sound file: ") + sf_strerror(device_->file.get()));
}

}  // namespace wieven::viewer
