#include "viewer/stage/materials.hpp"

#include <OgreHardwarePixelBuffer.h>
#include <OgreHighLevelGpuProgram.h>
#include <OgreHighLevelGpuProgramManager.h>
#include <OgreMaterialManager.h>
#include <OgreTechnique.h>
#include <OgreTextureManager.h>

#include "viewer/art/textures.hpp"
#include "viewer/stage/shaders.hpp"

namespace wieven::viewer {

namespace {

/// By surface.
constexpr std::array<std::string_view, surface_count> variants{
    "HELD",   "HELD",   "SOLID", "SOLID",  "SOLID",  "SOLID", "SOLID",
    "CUTOUT", "GROUND", "SKY",   "VAPOUR", "VAPOUR", "GLOW"};

std::string_view variant_of(Surface surface) { return variants[static_cast<int>(surface)]; }
std::string resource_name(Surface surface) {
  return "surface" + std::to_string(static_cast<int>(surface));
}

std::string program(const std::string& variant, Ogre::GpuProgramType type) {
  const bool vertex = type == Ogre::GPT_VERTEX_PROGRAM;
  std::string name = variant + (vertex ? ".vert" : ".frag");
  auto& programs = Ogre::HighLevelGpuProgramManager::getSingleton();
  if (programs.resourceExists(name, Ogre::RGN_DEFAULT)) return name;
  const auto made = programs.createProgram(name, Ogre::RGN_DEFAULT, "glsl", type);
  made->setSource(std::string("#version 330 core\n") + (vertex ? vertex_shader : fragment_shader));
  made->setParameter("preprocessor_defines", variant);
  made->load();
  if (made->hasCompileError()) throw std::runtime_error("the shader " + name + " did not compile");
  return name;
}

void add_picture(Ogre::Pass& pass, Surface surface) {
  // Blending between mipmaps would double a software renderer's work.
  pass.createTextureUnitState(resource_name(surface))
      ->setTextureFiltering(Ogre::FO_LINEAR, Ogre::FO_LINEAR, Ogre::FO_POINT);
  if (variant_of(surface) != "SOLID") pass.setCullingMode(Ogre::CULL_NONE);
}

void make_material(Surface surface) {
  upload(surface, paint(surface));
  const auto material =
      Ogre::MaterialManager::getSingleton().create(resource_name(surface), Ogre::RGN_DEFAULT);
  Ogre::Pass& pass = *material->getTechnique(0)->getPass(0);
  use_shaders(pass, std::string(variant_of(surface)));
  add_picture(pass, surface);
  if (surface > Surface::paper && surface < Surface::sky) {
    const Ogre::SamplerPtr sampler = Ogre::TextureManager::getSingleton().createSampler();
    sampler->setFiltering(Ogre::FO_LINEAR, Ogre::FO_LINEAR, Ogre::FO_NONE);
    sampler->setAddressingMode(Ogre::TAM_CLAMP);
    sampler->setCompareEnabled(true);
    sampler->setCompareFunction(Ogre::CMPF_LESS_EQUAL);
    pass.createTextureUnitState(shadow_name)->setSampler(sampler);
    pass.getFragmentProgramParameters()->setNamedConstant("shadow_map", 1);
  }
  if (surface > Surface::sky)
    pass.setSceneBlending(Ogre::SBF_ONE, Ogre::SBF_ONE_MINUS_SOURCE_ALPHA);
  pass.setDepthWriteEnabled(surface < Surface::sky || surface == Surface::ghost);
  if (has_shadow(surface)) {
    Ogre::Technique& technique = *material->createTechnique();
    technique.setSchemeName(shadow_name);
    Ogre::Pass& caster = *technique.createPass();
    use_shaders(caster, surface == Surface::foliage ? "SHADOW,LEAFY" : "SHADOW");
    add_picture(caster, surface);
  }
  material->load();
}

}  // namespace

void use_shaders(Ogre::Pass& pass, const std::string& variant) {
  pass.setLightingEnabled(false);
  pass.setVertexProgram(program(variant, Ogre::GPT_VERTEX_PROGRAM));
  pass.setFragmentProgram(program(variant, Ogre::GPT_FRAGMENT_PROGRAM));
  pass.getFragmentProgramParameters()->setIgnoreMissingParams(true);
  pass.getVertexProgramParameters()->setIgnoreMissingParams(true);
  pass.getVertexProgramParameters()->setNamedAutoConstant(
      "to_screen", Ogre::GpuProgramParameters::ACT_WORLDVIEWPROJ_MATRIX);
}

void make_materials() {
  for (int i = 0; i < surface_count; ++i) make_material(static_cast<Surface>(i));
}

Ogre::MaterialPtr material_of(Surface surface) {
  return Ogre::MaterialManager::getSingleton().getByName(resource_name(surface), Ogre::RGN_DEFAULT);
}

bool has_shadow(Surface surface) { return surface >= Surface::rock && surface <= Surface::foliage; }

void upload(Surface surface, const Canvas& canvas) {
  const Ogre::PixelBox pixels(canvas.width(), canvas.height(), 1, Ogre::PF_A8R8G8B8,
                              canvas.pixels());
  auto& textures = Ogre::TextureManager::getSingleton();
  Ogre::TexturePtr texture = textures.getByName(resource_name(surface), Ogre::RGN_DEFAULT);
  if (!texture) {
    // The map is redrawn at the size that it is seen at, so it needs no mipmaps.
    constexpr int mipmaps = 5;
    texture = textures.createManual(resource_name(surface), Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D,
                                    pixels.getWidth(), pixels.getHeight(),
                                    surface == Surface::paper ? 0 : mipmaps, Ogre::PF_A8R8G8B8);
  } else if (texture->getWidth() != pixels.getWidth()) {
    texture->freeInternalResources();
    texture->setWidth(pixels.getWidth());
    texture->setHeight(pixels.getHeight());
    texture->createInternalResources();
  }
  texture->getBuffer()->blitFromMemory(pixels);
}

}  // namespace wieven::viewer
