#include "model/edits/descriptor.h"

// One line for each edit, whose source file defines describeNAME().
// clang-format off
#define LAPIDARY_EDITS(EDIT) \
    EDIT(ChangeShapes) \
    EDIT(RenameValues) \
    EDIT(EditInterface) \
    EDIT(StoreShapes) \
    EDIT(ReplayRecipe) \
    EDIT(PrefixNames) \
    EDIT(ReplaceInNames) \
    EDIT(MergeModels) \
    EDIT(ExtractPart) \
    EDIT(ExpandOutputs) \
    EDIT(AddOutputs) \
    EDIT(RemoveOutputs) \
    EDIT(RemoveInputs) \
    EDIT(ReorderPorts) \
    EDIT(CastPort) \
    EDIT(SwitchLayout) \
    EDIT(AddPreprocessing) \
    EDIT(AddPostprocessing) \
    EDIT(AddNode) \
    EDIT(DeleteNodes) \
    EDIT(BypassNode) \
    EDIT(ReconnectInput) \
    EDIT(RenameNode) \
    EDIT(SetAttributes) \
    EDIT(Prune) \
    EDIT(ReplaceWeight) \
    EDIT(SetCells) \
    EDIT(FreezeInput) \
    EDIT(WeightToInput) \
    EDIT(SetMetadata) \
    EDIT(SetDocString) \
    EDIT(LocateData) \
    EDIT(Simplify) \
    EDIT(Fuse) \
    EDIT(ChangePrecision) \
    EDIT(Quantize) \
    EDIT(ChangeOpset) \
    EDIT(PrepareForTarget)
// clang-format on

namespace lapidary {

#define LAPIDARY_DECLARE_EDIT(name) EditDescriptor describe##name();
LAPIDARY_EDITS(LAPIDARY_DECLARE_EDIT)

std::span<const EditDescriptor> listEditDescriptors()
{
#define LAPIDARY_DESCRIBE_EDIT(name) describe##name(),
    static const std::array descriptors{LAPIDARY_EDITS(LAPIDARY_DESCRIBE_EDIT)};
    return descriptors;
}

} // namespace lapidary
