#pragma once

#include "model/ir/index.h"
#include "model/ir/tensor_source.h"

#include <mutex>
#include <typeindex>

namespace lapidary {

/// The results of analyses of one snapshot, by the type of the analysis, which names its `Result`.
/// A snapshot never changes, so no result is ever invalidated. Any thread may use it.
class AnalysisManager {
public:
    template <typename Analysis>
    using ResultPtr = std::shared_ptr<const typename Analysis::Result>;

    /// Calls `compute` unless the result is cached, without a lock, so that a slow analysis blocks no other.
    template <typename Analysis>
    ResultPtr<Analysis> get(const auto& compute)
    {
        if (const std::scoped_lock lock(m_mutex); m_results.contains(typeid(Analysis)))
            return std::static_pointer_cast<const typename Analysis::Result>(m_results[typeid(Analysis)]);
        return store<Analysis>(std::make_shared<const typename Analysis::Result>(compute()));
    }

    /// Returns the cached result, which is `result` unless there was one already.
    template <typename Analysis>
    ResultPtr<Analysis> store(const ResultPtr<Analysis>& result)
    {
        const std::scoped_lock lock(m_mutex);
        return std::static_pointer_cast<const typename Analysis::Result>(
            m_results.try_emplace(typeid(Analysis), result).first->second);
    }

private:
    std::mutex m_mutex;
    std::map<std::type_index, std::shared_ptr<const void>> m_results;
};

class Draft;

/// A ModelProto on its own arena, for fast parsing, copying and deallocation.
class Skeleton {
public:
    Skeleton();
    explicit Skeleton(const onnx::ModelProto& original);

    onnx::ModelProto& operator*() const { return *m_proto; }
    onnx::ModelProto* operator->() const { return m_proto; }

private:
    std::unique_ptr<google::protobuf::Arena> m_arena;
    onnx::ModelProto* m_proto;
};

/// An immutable snapshot: a skeleton, and the sources of the tensors outside it. Cheap to copy, and thread-safe.
class Model {
public:
    /// A compressed snapshot, for the undo history.
    struct SerializedSnapshot {
        QByteArray skeleton;
        std::shared_ptr<const SourceTable> sources;
        SourceFilePtr origin;
    };

    Model();
    /// Large tensors still inside `skeleton` are moved out of it.
    explicit Model(Skeleton skeleton, SourceTable sources = {}, SourceFilePtr origin = nullptr);
    explicit Model(const SerializedSnapshot& snapshot);

    const onnx::ModelProto& skeleton() const;
    const onnx::GraphProto& graph() const { return skeleton().graph(); }
    /// Built on first use.
    const Index& index() const;
    AnalysisManager& analyses() const;
    const SourceTable& sources() const { return *m_sources; }
    /// The file it was read from; null if there is none.
    const SourceFilePtr& origin() const { return m_origin; }

    /// The files that its graph and weights were read from.
    QStringList listSourcePaths() const;
    /// Null for a tensor with inline elements.
    const TensorSource* findTensorSource(const onnx::TensorProto& proto) const;
    /// Returns the elements of one of the skeleton's tensors, read on demand. Throws a DiagnosticError if they are
    /// unavailable.
    Tensor tensor(const onnx::TensorProto& proto) const;

    /// A new snapshot, made by changing a copy of the skeleton.
    Model applyMutation(const std::function<void(Draft&)>& change) const;
    /// Returns the same snapshot, with its sources and origin updated to the locations that a save wrote.
    Model relocateSources(const SourceTable& moved, SourceFilePtr origin) const;
    SerializedSnapshot serializeSnapshot() const;

    /// Compares snapshot identity, not content.
    bool operator==(const Model& other) const { return m_content == other.m_content; }

private:
    struct Content;

    std::shared_ptr<const Content> m_content;
    std::shared_ptr<const SourceTable> m_sources;
    SourceFilePtr m_origin;
};

/// The maximum message nesting depth in any format. It equals protobuf's limit; a subgraph uses three levels.
constexpr int nestingLimit = 100;
constexpr int nodeLimit = 1'000'000;
constexpr int rankLimit = 64;

/// These throw a DiagnosticError that states the cause; the caller adds the file name.
void checkNodeLimit(std::int64_t count);
void checkModelLimits(const onnx::ModelProto& model);

} // namespace lapidary
