#include "viewer/stage/stage.hpp"

#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreImGuiOverlay.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreOverlayManager.h>
#include <OgreOverlaySystem.h>
#include <OgreRenderTexture.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>
#include <OgreTechnique.h>
#include <OgreTextureManager.h>
#include <OgreViewport.h>

#include "viewer/stage/materials.hpp"
#include "viewer/ui/style.hpp"

namespace wieven::viewer {

namespace {

constexpr float eye_near = 0.1F;    // Metres.
constexpr float torch_near = 0.3F;  // Metres.
constexpr float tallest_view = radians(110);
constexpr float held_zoom = 1.732F;  ///< Held things are seen 60° tall, whatever the setting.
constexpr float held_aspect = 1.5F;  ///< In a narrower window they shrink to fit.

Ogre::Vector3 to_ogre(vec3 v) { return {v.x, v.y, v.z}; }

void aim(Ogre::Camera& camera, const Viewpoint& view, float aspect, float height, float reach) {
  camera.getParentSceneNode()->setPosition(to_ogre(view.at));
  camera.getParentSceneNode()->setOrientation(
      Ogre::Quaternion(to_ogre(view.right()), to_ogre(view.overhead()), to_ogre(-view.ahead())));
  camera.setAspectRatio(aspect);
  camera.setFOVy(Ogre::Radian(height));
  camera.setFarClipDistance(reach);
}

}  // namespace

struct Stage::Engine {
  Ogre::LogManager log;
  std::unique_ptr<Ogre::Root> root;
  std::unique_ptr<Ogre::OverlaySystem> overlays;
  Ogre::RenderWindow* window = nullptr;
  Ogre::RenderTarget* shadow = nullptr;
  Ogre::SceneManager* scene = nullptr;
  Ogre::Camera* eye = nullptr;
  Ogre::Camera* torch = nullptr;

  void open(unsigned long parent, int width, int height, int samples) {
    Ogre::Log& messages = *log.createLog("wieven", true, false, true);
    messages.setDebugOutputEnabled(std::getenv("WIEVEN_OGRE_LOG") != nullptr);
    root = std::make_unique<Ogre::Root>("", "", "");
    const char* chosen = std::getenv("OGRE_PLUGIN_DIR");
    const std::string plugins = chosen != nullptr ? chosen : WIEVEN_OGRE_PLUGINS;
    root->loadPlugin(plugins + "/RenderSystem_GL3Plus");
    root->loadPlugin(plugins + "/Codec_FreeImage");
    root->setRenderSystem(root->getAvailableRenderers().front());
    root->initialise(false);
    overlays = std::make_unique<Ogre::OverlaySystem>();
    const Ogre::NameValuePairList options{{"parentWindowHandle", std::to_string(parent)},
                                          {"FSAA", std::to_string(samples)},
                                          {"vsync", "true"}};
    window = root->createRenderWindow("Wieven", width, height, false, &options);
    scene = root->createSceneManager();
    scene->addRenderQueueListener(overlays.get());
    eye = add_camera("eye", eye_near);
    window->addViewport(eye);
  }

  Ogre::Camera* add_camera(const char* name, float nearest) const {
    Ogre::Camera* camera = scene->createCamera(name);
    camera->setNearClipDistance(nearest);
    scene->getRootSceneNode()->createChildSceneNode()->attachObject(camera);
    return camera;
  }

  void add_shadow_map(int size) {
    torch = add_camera("torch", torch_near);
    shadow = Ogre::TextureManager::getSingleton()
                 .createManual(shadow_name, Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, size, size, 0,
                               Ogre::PF_DEPTH16, Ogre::TU_RENDERTARGET)
                 ->getBuffer()
                 ->getRenderTarget();
    Ogre::Viewport& viewport = *shadow->addViewport(torch);
    viewport.setMaterialScheme(shadow_name);
    viewport.setVisibilityMask(casts_shadow);
    viewport.setOverlaysEnabled(false);
  }

  static void add_panels() {
    auto* panels = new Ogre::ImGuiOverlay();
    Ogre::OverlayManager::getSingleton().addOverlay(panels);  // Which now owns it.
    dress_panels();
    panels->show();
    const auto material =
        Ogre::MaterialManager::getSingleton().getByName("ImGui/material", Ogre::RGN_INTERNAL);
    use_shaders(*material->getTechnique(0)->getPass(0), "PANEL");
    material->setTextureFiltering(Ogre::TFO_BILINEAR);
    material->compile();
  }

  void light(const Shot& shot, vec2 size) const {
    const float zoom = held_zoom * std::min(1.0F, size.x / size.y / held_aspect);
    const std::initializer_list<std::pair<const char*, vec4>> uniforms{
        {"eye", {shot.eye.at, shot.time}},
        {"torch", {shot.torch.at, shot.torch_power}},
        {"ambient", {shot.ambient, shot.mist}},
        {"moon", shot.moon},
        {"fog", shot.fog},
        {"spirit", shot.spirit},
        {"held", {zoom * size.y / size.x, zoom, shot.hand_light, 0}},
        {"air", {shot.floor, shot.flash, 0, 0}},
        {"beam", {1 / shot.torch_range, shot.scatter, 0, 0}},
        {"screen", {2.0F / size, shot.brightness, 0}},
        {"edge", shot.edge}};
    const Ogre::Matrix4 to_beam = torch->getProjectionMatrix() * torch->getViewMatrix();
    for (int i = 0; i < surface_count; ++i) {
      const Ogre::Pass& pass = *material_of(static_cast<Surface>(i))->getTechnique(0)->getPass(0);
      pass.getVertexProgramParameters()->setNamedConstant("to_beam", to_beam);
      for (const auto& [name, value] : uniforms) {
        pass.getVertexProgramParameters()->setNamedConstant(name, &value.x, 1);
        pass.getFragmentProgramParameters()->setNamedConstant(name, &value.x, 1);
      }
    }
  }
};

Stage::Stage(unsigned long parent, int width, int height, int shadow_size, int samples)
    : engine_(std::make_unique<Engine>()) {
  try {
    engine_->open(parent, width, height, samples);
    engine_->add_shadow_map(shadow_size);
    make_materials();
    Engine::add_panels();
  } catch (const Ogre::Exception& error) {
    throw std::runtime_error("cannot draw with OpenGL 3.3 on this display: " +
                             error.getDescription());
  }
}

Stage::~Stage() = default;

Ogre::SceneManager& Stage::scene() { return *engine_->scene; }

void Stage::resize(int width, int height) {
  engine_->window->resize(width, height);
  engine_->window->windowMovedOrResized();
}

glm::ivec2 Stage::size() const {
  return {engine_->window->getWidth(), engine_->window->getHeight()};
}

void Stage::repaint(Surface surface, const Canvas& canvas) { upload(surface, canvas); }

void Stage::begin_panels() { Ogre::ImGuiOverlay::NewFrame(); }

void Stage::draw(const Shot& shot, const std::string& file) {
  Engine& engine = *engine_;
  const vec2 pixels = size();
  const float aspect = pixels.x / pixels.y;
  const float height = 2 * std::atan(std::tan(shot.field_of_view / 2) / aspect);
  // The shaders put the sky at one and a half times the fog's reach, and light a little past range.
  aim(*engine.eye, shot.eye, aspect, std::min(height, tallest_view), 2 * shot.fog.w);
  aim(*engine.torch, shot.torch, 1, 2 * std::atan(2 * std::tan(shot.torch_cone / 2)),
      1.3F * shot.torch_range);
  engine.light(shot, pixels);
  engine.window->getViewport(0)->setBackgroundColour(
      Ogre::ColourValue(shot.fog.r, shot.fog.g, shot.fog.b));

  engine.root->_fireFrameStarted();
  if (shot.torch_power > 0) engine.shadow->update(false);
  engine.window->update(false);
  if (!file.empty()) {
    Ogre::Image image(Ogre::PF_BYTE_RGB, size().x, size().y);
    engine.window->copyContentsToMemory(image.getPixelBox(), image.getPixelBox(),
                                        Ogre::RenderTarget::FB_BACK);
    try {
      image.save(file);
    } catch (const Ogre::Exception& error) {
      throw std::runtime_error(file + ": " + error.getDescription());
    }
  }
  engine.window->swapBuffers();
  engine.root->_fireFrameRenderingQueued();
  engine.root->_fireFrameEnded();
}

}  // namespace wieven::viewer
