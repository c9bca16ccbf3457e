#pragma once

#include "model/io/image/image_preprocessing.h"
#include "views/tensor/panels/sections.h"

namespace lapidary {

/// Edits the options for preprocessing an image into a model input.
class ImageSection : public Section {
    Q_OBJECT

public:
    explicit ImageSection(QWidget* parent = nullptr);

    /// Returns a diagnostic if the mean or deviation cannot be parsed as numbers.
    Result<ImagePreprocessingOptions> options() const;
    void setOptions(const ImagePreprocessingOptions& options);

signals:
    /// Emitted only for changes made by the user.
    void changed();

private:
    void applyPreset();
    void showNormalization(const Normalization& normalization);
    void updateFieldStates();

    QSpinBox* m_width;
    QSpinBox* m_height;
    QComboBox* m_fit;
    QSpinBox* m_padding;
    QComboBox* m_layout;
    QComboBox* m_channels;
    QComboBox* m_preset;
    QLineEdit* m_mean;
    QLineEdit* m_deviation;
};

} // namespace lapidary
