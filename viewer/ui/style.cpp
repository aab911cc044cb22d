#include "viewer/ui/style.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include <utility>

#include "core/base/units.hpp"
#include "viewer/art/canvas.hpp"

namespace wieven::viewer {

namespace {

// Pixels, in a window of the reference size.
const ImVec2 reference{1280, 720};
constexpr float text_size = 19;
constexpr float heading_size = 54;
constexpr float smallest_scale = 0.58F;
/// Letters blur when they are scaled far, so they are made in several sizes.
constexpr std::array font_sizes{11.0F, 13.0F, 15.0F, text_size, 24.0F, 32.0F, heading_size};

float line_height = text_size;

ImFont* font_near(float size) {
  const auto nearest =
      std::ranges::min_element(font_sizes, {}, [&](float made) { return std::abs(made - size); });
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(nearest - font_sizes.begin())];
}

/// The TrueType file of the typeface; empty if there is none.
std::string font_file() {
  const std::string wanted = std::string(typeface) + ":fontformat=TrueType";
  FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(wanted.c_str()));
  FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcResult result{};
  FcPattern* match = FcFontMatch(nullptr, pattern, &result);
  FcPatternDestroy(pattern);
  if (match == nullptr) return "";
  FcChar8* found = nullptr;
  FcPatternGetString(match, FC_FILE, 0, &found);
  const std::string file = found != nullptr ? reinterpret_cast<const char*>(found) : "";
  FcPatternDestroy(match);
  return file.ends_with(".ttf") ? file : "";
}

}  // namespace

ImU32 faded(ImU32 colour, float opacity) {
  ImColor parts(colour);
  parts.Value.w *= std::clamp(opacity, 0.0F, 1.0F);
  return parts;
}

void dress_panels() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  const std::string file = font_file();
  for (const float size : font_sizes) {
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.3F;
    if (file.empty()) {
      io.Fonts->AddFontDefault(&config);
    } else {
      io.Fonts->AddFontFromFileTTF(file.c_str(), size, &config);
    }
  }
  ImGuiStyle& style = ImGui::GetStyle();
  const auto set = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
  };
  set({ImGuiCol_Text}, bone);
  set({ImGuiCol_WindowBg}, faded(night, 0.8F));
  set({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_Header, ImGuiCol_Separator},
      faded(frost, 0.13F));
  set({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_TabHovered, ImGuiCol_TabActive,
       ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered},
      faded(frost, 0.3F));
  set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, faded(amber, 0.7F));
  style.WindowBorderSize = style.WindowRounding = style.TabRounding = 0;
}

void fit_panels(int width, int height) {
  line_height =
      text_size * std::max(smallest_scale, std::min(width / reference.x, height / reference.y));
  ImGuiStyle& style = ImGui::GetStyle();
  // Fractions of a pixel would give every panel a scroll bar.
  const auto whole = [](float x, float y) {
    return ImVec2(std::round(x * em()), std::round(y * em()));
  };
  style.WindowPadding = whole(1.2F, 0.8F);
  style.FramePadding = whole(0.6F, 0.22F);
  style.ItemSpacing = whole(0.5F, 0.3F);
}

float em() { return line_height; }

void letter(const std::string& text, ImVec2 at, ImU32 colour, float anchor, float scale) {
  const float size = std::max(std::round(em() * scale), font_sizes[0]);
  const ImFont* font = font_near(size);
  at.x = std::round(at.x - anchor * font->CalcTextSizeA(size, FLT_MAX, 0, text.c_str()).x);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddText(font, size, {at.x + 1, at.y + 1}, colour & IM_COL32_A_MASK, text.c_str());
  list.AddText(font, size, at, colour, text.c_str());
}

namespace {

void push_font(float size) {
  ImFont* font = font_near(size);
  font->Scale = std::max(std::round(size), font_sizes[0]) / font->FontSize;
  ImGui::PushFont(font);
}

}  // namespace

void begin_panel(const char* name, ImVec2 place, ImVec2 pivot, float width, float scale) {
  push_font(em() * scale);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  width = std::min(width * em(), screen.x);
  ImGui::SetNextWindowPos({place.x * screen.x, place.y * screen.y}, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  ImGui::Begin(
      name, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

void end_panel() {
  ImGui::End();
  ImGui::PopFont();
}

void heading(const std::string& text, ImU32 colour) {
  ImFont* font = font_near(heading_size);
  const float usual = std::exchange(font->Scale, em() / text_size);
  ImGui::PushFont(font);
  paragraph(text, colour);
  font->Scale = usual;
  ImGui::PopFont();
}

void paragraph(const std::string& text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

std::string clock_text(int tick) {
  constexpr int minute = 60;
  const int whole = tick / ticks_per_second;
  return fmt::format("{}:{:02}", whole / minute, whole % minute);
}

}  // namespace wieven::viewer
