#pragma once

#include "views/tensor/image/image_view.h"
#include "views/tensor/table/tensor_table.h"

class QStackedWidget;

namespace lapidary {

/// One tensor, as a table or as an image, with its statistics.
class TensorPane : public QWidget {
    Q_OBJECT

public:
    explicit TensorPane(QWidget* parent = nullptr);

    /// An empty caption is not shown.
    void setTensor(const Tensor& tensor, const QStringList& keys, const QString& caption);
    void setSlicing(const Slicing& slicing, bool isImageMode);
    /// Pass nullopt for uncoloured cells, or for an image whose colour map is not yet known.
    void setColorMap(const std::optional<ColorMap>& colorMap);
    /// Scrolls and zooms `other` along with this one.
    void linkViewport(TensorPane& other);

    const Tensor& tensor() const { return m_tensor; }
    TensorTable& table() const { return *m_table; }
    ImageView& picture() const { return *m_imageView; }
    const std::optional<Statistics>& statistics() const { return m_statistics; }
    /// Returns the full statistics or, until they are computed, those of a sample.
    const std::optional<Statistics>& estimate() const { return m_statistics ? m_statistics : m_estimate; }
    bool isIdle() const;

signals:
    void statisticsComputed();
    void elementSelected(std::int64_t index);
    void failed(const QString& message);

private:
    void computeStatisticsAsync(bool sampleOnly);

    QLabel* m_caption;
    QStackedWidget* m_stack;
    TensorTable* m_table;
    ImageView* m_imageView;
    QLabel* m_emptyNote;
    Legend* m_legend;
    Tensor m_tensor;
    std::optional<Statistics> m_statistics;
    std::optional<Statistics> m_estimate;
    Job m_statisticsJob;
};

/// Shows the position and the exact value of one element.
class ElementValueLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElementValueLabel(QWidget* parent = nullptr);

    /// Reads element `index` from each of `tensors`, with all channels if `slicing` has a colour axis.
    void showElement(std::vector<Tensor> tensors, Slicing slicing, std::int64_t index);

private:
    Job m_readJob;
};

/// Parses per-axis indices such as "2, 0, -1", or one flat index. Negative indices count from the end.
Result<std::int64_t> parseIndex(const QString& text, const Dims& dims);

} // namespace lapidary
