#pragma once

#include "model/tensor/elements.h"
#include "model/tensor/value_type.h"

#include <QSize>

namespace lapidary {

enum class ImageLayout { Nchw, Nhwc, Chw, Hwc };
enum class ImageChannels { AsStored, Rgb, Bgr, Rgba, Grey };
enum class ImageFit { Stretch, Crop, Letterbox };

inline QStringList getEnumNames(ImageLayout /*tag*/)
{
    return {"nchw", "nhwc", "chw", "hwc"};
}
inline QStringList getEnumNames(ImageChannels /*tag*/)
{
    return {"stored", "rgb", "bgr", "rgba", "grey"};
}
inline QStringList getEnumNames(ImageFit /*tag*/)
{
    return {"stretch", "crop", "letterbox"};
}

/// Each value becomes (pixel - mean) / deviation. If no mean or deviation exceeds 1, pixels range from 0 to 1;
/// otherwise from 0 to 255. A single number applies to all channels; a list follows the tensor's channel order.
struct Normalization {
    std::vector<double> mean;
    std::vector<double> deviation;

    bool isEmpty() const { return mean.empty() && deviation.empty(); }
    bool operator==(const Normalization&) const = default;
};

struct NormalizationPreset {
    std::string name;
    QString label;
    Normalization rgb;

    Normalization reorderChannels(ImageChannels channels) const;
};

std::vector<NormalizationPreset> listNormalizationPresets();

/// Converts an image to a model input. The defaults produce 1×C×H×W with unchanged pixel values.
struct ImagePreprocessingOptions {
    QSize size; ///< A non-positive side is derived from the aspect ratio; if both are, the size is unchanged.
    ImageFit fit = ImageFit::Stretch;
    ImageLayout layout = ImageLayout::Nchw;
    ImageChannels channels = ImageChannels::AsStored;
    Normalization normalization;
    int padding = 114; ///< The grey level of the letterbox padding, from 0 to 255.

    /// The size, layout and channels that an input of `shape` requires.
    static ImagePreprocessingOptions forInput(const Shape& shape);
    bool operator==(const ImagePreprocessingOptions&) const = default;
};

inline bool hasChannelsLast(ImageLayout layout)
{
    return layout == ImageLayout::Nhwc || layout == ImageLayout::Hwc;
}

/// `pixels` is H×W×C, as from decodeImage(). The result has the same element type, or float32 if normalized.
Tensor preprocessImage(Tensor pixels, const ImagePreprocessingOptions& options, const Context& context = {});

/// Resizes H×W×C `pixels` with a bilinear filter, whose window widens when downscaling, as in Pillow and torchvision.
/// `padding` is the value of the letterbox padding.
Tensor resizeImage(const Tensor& pixels, QSize size, ImageFit fit, double padding, const Context& context = {});

} // namespace lapidary
