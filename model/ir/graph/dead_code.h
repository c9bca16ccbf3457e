#pragma once

#include "model/ir/draft.h"

namespace lapidary {

/// Liveness flags for the nodes, values and scopes of a model, indexed by id.
struct LiveSet {
    explicit LiveSet(const Index& index, bool marked = false);

    std::vector<bool> nodes;
    std::vector<bool> values;
    std::vector<bool> scopes;
};

/// Marks everything required to compute `roots`, in subgraphs and functions too. `cuts` are treated as inputs.
LiveSet computeLiveSet(const Index& index, std::span<const ValueId> roots, std::span<const ValueId> cuts = {});

/// Removes the nodes and functions that are not in `kept`, and the initializers, annotations and value_info of such
/// values. An input is removed only if it names a removed initializer.
void removeAllExcept(Draft& draft, const Index& index, const LiveSet& kept);

/// Removes `nodes` and, unless `keepsOutputs`, their outputs' declarations. Consumers are unchanged.
void removeNodes(Draft& draft, const Index& index, std::span<const NodeId> nodes, bool keepsOutputs = false);
/// Removes the dense or sparse initializer of `value`.
void removeInitializer(Draft& draft, const Value& value);

/// Erases the nodes, weights and functions that no root depends on. Returns the same snapshot if there are none.
Model eliminateDeadCode(const Model& model, std::span<const ValueId> roots);
/// The outputs, the required inputs and what training uses.
std::vector<ValueId> listInterfaceRoots(const Model& model, bool keepsOverridable = false);
/// Roots of `after` that keep everything except what has become dead since `before`.
std::vector<ValueId> listPreservedRoots(const Model& before, const Model& after);

/// Preserves the order of the remaining items, and pointers to them.
template <typename Item>
void eraseIf(google::protobuf::RepeatedPtrField<Item>& items, const auto& shouldErase)
{
    const auto firstErased = std::stable_partition(items.pointer_begin(), items.pointer_end(),
                                                   [&](const Item* item) { return !shouldErase(*item); });
    const auto kept = static_cast<int>(firstErased - items.pointer_begin());
    items.DeleteSubrange(kept, items.size() - kept);
}

template <typename Item>
void eraseNamed(google::protobuf::RepeatedPtrField<Item>& items, std::string_view name)
{
    eraseIf(items, [&](const Item& item) { return item.name() == name; });
}

} // namespace lapidary
