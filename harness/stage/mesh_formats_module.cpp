#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <map>

#include "stage/mesh_formats.h"

namespace squall {
namespace {

/// Lets assimp read a model's other files, such as a glTF's buffers, from where squall reads everything.
class Files final : public Assimp::IOSystem {
public:
    explicit Files(const FindFile& find) : find_(find) {}

    bool Exists(const char* path) const override { return find_(path).has_value(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        std::optional<std::string> bytes = find_(path);
        if (!bytes) return nullptr;
        const std::string& held = held_.try_emplace(path, std::move(*bytes)).first->second;
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(held.data()), held.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const FindFile& find_;
    std::map<std::string, std::string> held_;
};

glm::vec3 vector_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

ModelVertex vertex_of(const aiMesh& mesh, unsigned i) {
    ModelVertex vertex{vector_of(mesh.mVertices[i]), vector_of(mesh.mNormals[i])};
    // assimp's V runs up an image, and Godot's down.
    const auto uv = [&](unsigned set) {
        return mesh.HasTextureCoords(set) ? glm::vec2(mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y)
                                          : glm::vec2(0);
    };
    vertex.uv = uv(0);
    vertex.uv2 = uv(1);
    if (mesh.HasVertexColors(0)) {
        const aiColor4D& colour = mesh.mColors[0][i];
        vertex.colour = {colour.r, colour.g, colour.b, colour.a};
    }
    const glm::vec3 tangent = mesh.HasTangentsAndBitangents() ? vector_of(mesh.mTangents[i]) : glm::vec3(0);
    if (glm::length(tangent) > 0.5F) {
        const float side = glm::dot(glm::cross(vertex.normal, tangent), vector_of(mesh.mBitangents[i]));
        vertex.tangent = {tangent, side < 0 ? -1 : 1};
    } else {
        const glm::vec3 other = std::abs(vertex.normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
        vertex.tangent = {glm::normalize(glm::cross(other, vertex.normal)), 1};
    }
    return vertex;
}

}  // namespace

extern "C" ReadModel squall_read_model;

void squall_read_model(const std::string& path, const FindFile& find, Model& model, std::string& problem) {
    Assimp::Importer importer;
    importer.SetIOHandler(new Files(find));
    const aiScene* scene =
        importer.ReadFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                                    aiProcess_PreTransformVertices | aiProcess_GenNormals | aiProcess_CalcTangentSpace |
                                    aiProcess_JoinIdenticalVertices);
    if (scene == nullptr) {
        problem = importer.GetErrorString();
        return;
    }
    for (unsigned m = 0; m < scene->mNumMeshes; ++m) {
        const aiMesh& mesh = *scene->mMeshes[m];
        if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0 || !mesh.HasNormals()) continue;
        const auto first = static_cast<uint32_t>(model.vertices.size());
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) model.vertices.push_back(vertex_of(mesh, i));
        for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
            // These formats' triangles run anticlockwise.
            for (const int corner : {0, 2, 1}) model.indices.push_back(first + mesh.mFaces[i].mIndices[corner]);
        }
    }
}

}  // namespace squall
