#pragma once

#include "model/io/image/image_writer.h"
#include "model/ir/model.h"
#include "model/tensor/runtime_value.h"
#include "views/common/widgets.h"

/// Each function prompts for a destination and writes in the background, with a cancellable progress dialog. It
/// displays errors itself, and calls `onStatusMessage` on success.
namespace lapidary {

using StatusMessageHandler = std::function<void(const QString& message)>;

void promptSaveTensor(QWidget* parent, const RuntimeValue& runtimeValue, const QString& name,
                      const StatusMessageHandler& onStatusMessage = {});
void promptSaveImage(QWidget* parent, const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap,
                     const QString& name, const StatusMessageHandler& onStatusMessage = {});
/// Writes .npy files into a new subdirectory of the directory that the user selects.
void promptDumpWeights(QWidget* parent, const Model& model, const std::vector<ValueId>& weights,
                       const StatusMessageHandler& onStatusMessage = {});

/// Creates the MIME data for dragging weights out of a model: .npy files, or .pb for types that NumPy does not support,
/// in a temporary directory that exists until the application exits. The files are written when a drop target requests
/// them.
QMimeData* makeWeightsMimeData(const Model& model, const std::vector<ValueId>& weights);

} // namespace lapidary
