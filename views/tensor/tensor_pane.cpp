#include "views/tensor/tensor_pane.h"

#include "model/io/convert/option_text.h"

#include <QScrollBar>
#include <QStackedWidget>

namespace lapidary {
namespace {

QString describeElement(const std::vector<Tensor>& tensors, Slicing slicing, std::int64_t index)
{
    slicing.position = unravelIndex(index, slicing.dims);
    QStringList indices;
    for (const auto& [axisIndex, role] : std::views::zip(slicing.position, slicing.roles))
        indices << (role == AxisRole::Colour ? ":" : QString::number(axisIndex));
    const std::int64_t stride = slicing.getAxisStride(AxisRole::Colour);
    QStringList values;
    for (const Tensor& tensor : tensors) {
        QStringList channels;
        for (std::int64_t channel = 0; channel < slicing.getAxisSize(AxisRole::Colour); ++channel)
            channels << formatElement(tensor, index + ((channel - slicing.getAxisPosition(AxisRole::Colour)) * stride))
                            .left(200)
                            .simplified();
        values << channels.join(", ");
    }
    return u'[' + indices.join(", ") + "] = " + values.join("   |   ");
}

} // namespace

TensorPane::TensorPane(QWidget* parent)
    : QWidget(parent), m_caption(makePlainLabel({}, {8, 5, 8, 5})), m_stack(new QStackedWidget),
      m_table(new TensorTable), m_imageView(new ImageView),
      m_emptyNote(makeHintLabel(tr("This tensor has no elements."))), m_legend(new Legend)
{
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_emptyNote->setAlignment(Qt::AlignCenter);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_table, m_imageView, m_emptyNote})
        m_stack->addWidget(widget);
    makeColumn(this, {m_caption, {m_stack, 1}, m_legend});
    connect(m_table, &TensorTable::elementSelected, this, &TensorPane::elementSelected);
    connect(m_imageView, &ImageView::elementSelected, this, &TensorPane::elementSelected);
    connect(&m_table->cells(), &TensorTableModel::failed, this, &TensorPane::failed);
    connect(m_imageView, &ImageView::failed, this, &TensorPane::failed);
}

void TensorPane::setTensor(const Tensor& tensor, const QStringList& keys, const QString& caption)
{
    const bool keepsLayout = tensor.dims == m_tensor.dims && m_tensor.type != 0;
    m_tensor = tensor;
    m_caption->setText(caption);
    m_caption->setVisible(!caption.isEmpty());
    m_table->cells().setTensor(tensor, keepsLayout ? m_table->cells().slicing() : Slicing::forTable(tensor.dims), keys);
    m_imageView->setTensor(tensor, keepsLayout ? m_imageView->slicing() : Slicing::forTable(tensor.dims));
    m_statistics.reset();
    m_estimate.reset();
    computeStatisticsAsync(tensor.count() > samplingThreshold);
}

void TensorPane::computeStatisticsAsync(bool sampleOnly)
{
    const auto work = [tensor = m_tensor, sampleOnly](const Context& context) {
        return computeStatistics(sampleOnly ? sampleTensor(tensor, context) : tensor, context);
    };
    m_statisticsJob.start(work, [this, sampleOnly](const Result<Statistics>& statistics) {
        if (!statistics) {
            emit failed(statistics.error().message);
            return;
        }
        (sampleOnly ? m_estimate : m_statistics) = *statistics;
        if (sampleOnly)
            computeStatisticsAsync(false);
        else
            m_imageView->setMarks(statistics->nonFiniteIndices);
        emit statisticsComputed();
    });
}

void TensorPane::setSlicing(const Slicing& slicing, bool isImageMode)
{
    QWidget* shown = isImageMode ? static_cast<QWidget*>(m_imageView) : m_table;
    m_stack->setCurrentWidget(m_tensor.count() == 0 ? m_emptyNote : shown);
    setFocusProxy(shown);
    if (isImageMode) {
        m_imageView->setSlicing(slicing);
    } else {
        m_table->cells().setSlicing(slicing);
        m_table->syncWithModel();
    }
}

void TensorPane::setColorMap(const std::optional<ColorMap>& colorMap)
{
    if (m_stack->currentWidget() == m_imageView)
        m_imageView->setColorMap(colorMap);
    else
        m_table->cells().setColorMap(colorMap);
    m_legend->setVisible(colorMap && m_tensor.count() > 0);
    if (colorMap)
        m_legend->setColorMap(*colorMap, estimate().value_or(Statistics()));
}

void TensorPane::linkViewport(TensorPane& other)
{
    connect(m_table->verticalScrollBar(), &QScrollBar::valueChanged, other.m_table->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_table->horizontalScrollBar(), &QScrollBar::valueChanged, other.m_table->horizontalScrollBar(),
            &QScrollBar::setValue);
    connect(m_imageView, &ImageView::viewpointChanged, other.m_imageView, &ImageView::setViewpoint);
}

bool TensorPane::isIdle() const
{
    return !m_statisticsJob.isRunning() && !m_table->cells().isLoading() && !m_imageView->isRendering();
}

ElementValueLabel::ElementValueLabel(QWidget* parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElementValueLabel::showElement(std::vector<Tensor> tensors, Slicing slicing, std::int64_t index)
{
    m_readJob.start([tensors = std::move(tensors), slicing = std::move(slicing),
                     index](const Context&) { return describeElement(tensors, slicing, index); },
                    [this](const Result<QString>& text) { setText(text.value_or(QString())); });
}

Result<std::int64_t> parseIndex(const QString& text, const Dims& dims)
{
    Dims indices = parseIntegerList(text).value_or(Dims());
    const Dims sizes = indices.size() == 1 ? Dims{countElements(dims).value_or(0)} : dims;
    bool isInRange = indices.size() == sizes.size();
    for (const auto& [axisIndex, size] : std::views::zip(indices, sizes)) {
        axisIndex += axisIndex < 0 ? size : 0;
        isInRange = isInRange && axisIndex >= 0 && axisIndex < size;
    }
    if (!isInRange)
        return std::unexpected(Diagnostic{
            .code = DiagnosticCode::UnknownName,
            .message = ElementValueLabel::tr(
                           "There is no element `%1` in %2. Enter a zero-based index for each axis, or one flat index.")
                           .arg(text, formatShape(makeStaticShape(dims)))});
    return ravelIndex(indices, sizes);
}

} // namespace lapidary
