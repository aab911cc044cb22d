#include <OgreCamera.h>
#include <OgreHardwareBufferManager.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>
#include <OgreSimpleRenderable.h>

#include "viewer/stage/materials.hpp"
#include "viewer/stage/stage.hpp"

namespace wieven::viewer {

/// One surface's triangles, in buffers that grow as needed.
class Piece::Part : public Ogre::SimpleRenderable {
 public:
  Part(Ogre::SceneManager& scene, Surface surface) : scene_(scene), surface_(surface) {
    Ogre::VertexDeclaration& layout = *vertices_.vertexDeclaration;
    layout.addElement(0, offsetof(Vertex, at), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
    layout.addElement(0, offsetof(Vertex, normal), Ogre::VET_FLOAT3, Ogre::VES_NORMAL);
    layout.addElement(0, offsetof(Vertex, uv), Ogre::VET_FLOAT2, Ogre::VES_TEXTURE_COORDINATES, 0);
    layout.addElement(0, offsetof(Vertex, tint), Ogre::VET_FLOAT4, Ogre::VES_TEXTURE_COORDINATES,
                      1);
    layout.addElement(0, offsetof(Vertex, glow), Ogre::VET_FLOAT3, Ogre::VES_TEXTURE_COORDINATES,
                      2);
    mRenderOp.vertexData = &vertices_;
    mRenderOp.indexData = &indices_;
    mMaterial = material_of(surface);
    mVisibilityFlags = has_shadow(surface) ? ~0U : ~casts_shadow;
    scene.getRootSceneNode()->createChildSceneNode()->attachObject(this);
  }
  ~Part() override { scene_.destroySceneNode(static_cast<Ogre::SceneNode*>(mParentNode)); }

  void set(const Mesh& mesh) {
    vertices_.vertexCount = mesh.vertices.size();
    indices_.indexCount = mesh.indices.size();
    mBox.setNull();
    mParentNode->needUpdate();
    if (mesh.indices.empty()) return;
    auto& buffers = Ogre::HardwareBufferManager::getSingleton();
    constexpr auto usage = Ogre::HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY;
    if (!store_ || store_->getNumVertices() < mesh.vertices.size()) {
      store_ = buffers.createVertexBuffer(sizeof(Vertex), mesh.vertices.size(), usage);
      vertices_.vertexBufferBinding->setBinding(0, store_);
    }
    if (!indices_.indexBuffer || indices_.indexBuffer->getNumIndexes() < mesh.indices.size()) {
      indices_.indexBuffer = buffers.createIndexBuffer(Ogre::HardwareIndexBuffer::IT_32BIT,
                                                       mesh.indices.size(), usage);
    }
    store_->writeData(0, sizeof(Vertex) * mesh.vertices.size(), mesh.vertices.data(), true);
    indices_.indexBuffer->writeData(0, sizeof(std::uint32_t) * mesh.indices.size(),
                                    mesh.indices.data(), true);
    // Held things and the sky go where the eye goes.
    if (surface_ <= Surface::paper || surface_ == Surface::sky) return mBox.setInfinite();
    vec3 low = mesh.vertices[0].at;
    vec3 high = low;
    for (const Vertex& vertex : mesh.vertices) {
      // The shader moves mist and glows about.
      const float roam = surface_ >= Surface::mist ? vertex.glow.x + std::abs(vertex.glow.z) : 0;
      low = glm::min(low, vertex.at - roam);
      high = glm::max(high, vertex.at + roam);
    }
    mBox.setExtents(Ogre::Vector3(&low.x), Ogre::Vector3(&high.x));
  }

  void show(bool visible) { setVisible(visible && indices_.indexCount > 0); }

  /// Near things are drawn first, so that what they hide is never shaded.
  void _notifyCurrentCamera(Ogre::Camera* camera) override {
    SimpleRenderable::_notifyCurrentCamera(camera);
    if (!mBox.isFinite() || surface_ >= Surface::sky) return;
    constexpr float furthest = 255;
    order_ = static_cast<Ogre::ushort>(
        std::min(furthest, mBox.getCenter().distance(camera->getDerivedPosition())));
  }
  void _updateRenderQueue(Ogre::RenderQueue* queue) override {
    queue->addRenderable(
        this, static_cast<Ogre::uint8>(Ogre::RENDER_QUEUE_MAIN + static_cast<int>(surface_)),
        order_);
  }

  Ogre::Real getBoundingRadius() const override { return 0; }
  Ogre::Real getSquaredViewDepth(const Ogre::Camera*) const override { return 0; }

 private:
  Ogre::SceneManager& scene_;
  Surface surface_;
  Ogre::ushort order_ = 0;
  Ogre::VertexData vertices_;
  Ogre::IndexData indices_;
  Ogre::HardwareVertexBufferSharedPtr store_;
};

Piece::Piece(Stage& stage) : scene_(stage.scene()) {}
Piece::~Piece() = default;

void Piece::set(const Model& model) {
  for (int i = 0; i < surface_count; ++i) {
    if (!parts_[i] && !model.meshes[i].indices.empty())
      parts_[i] = std::make_unique<Part>(scene_, static_cast<Surface>(i));
    if (parts_[i]) parts_[i]->set(model.meshes[i]);
  }
  show(true);
}

void Piece::show(bool visible) {
  for (const auto& part : parts_) {
    if (part) part->show(visible);
  }
}

}  // namespace wieven::viewer
