#include "views/accuracy/prediction_page.h"

#include "model/io/image/color_map.h"
#include "model/runtime/run_shapes.h"
#include "views/accuracy/picture_view.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"

#include <QDoubleSpinBox>

namespace lapidary {
namespace {

struct RenderedPrediction {
    QImage image;
    std::vector<PictureView::Box> boxes;
    QString text;
};

QColor getClassColor(std::int64_t classIndex)
{
    constexpr double goldenAngle = 0.381966; // spreads neighbouring classes over the hues
    return QColor::fromHsvF(
        static_cast<float>(std::fmod(std::abs(static_cast<double>(classIndex)) * goldenAngle + 0.02, 1)), 0.85F, 0.9F);
}

/// The first image among the inputs of a sample, at the size that the model receives, but not normalized.
QImage readInputImage(const ModelComparison& comparison, size_t sample)
{
    DatasetOptions options = comparison.dataset;
    for (ImageInputOptions& image : options.images)
        image.normalization = {};
    QStringList notices;
    const InputSpecification specification =
        Dataset(options, {comparison.candidate, comparison.reference}).readSample(sample, notices);
    for (const RuntimeValue& value :
         prepareCommonInputs(comparison.reference, comparison.candidate, specification) | std::views::values) {
        const Dims& dims = value.tensor.dims;
        const ImagePreprocessingOptions layout = ImagePreprocessingOptions::forInput(makeStaticShape(dims));
        const bool isInterleaved = hasChannelsLast(layout.layout);
        const std::int64_t channelCount = layout.size.isEmpty() ? 0 : dims[dims.size() - (isInterleaved ? 1 : 3)];
        if (!value.isTensor() || value.tensor.strings || channelCount < 1 || channelCount > 4 ||
            value.tensor.count() == 0)
            continue;
        QImage image(layout.size, QImage::Format_RGB32);
        const std::int64_t pixelCount = std::int64_t{image.width()} * image.height();
        const std::vector<double> values = readReals(value.tensor, 0, pixelCount * channelCount);
        const auto [low, high] = std::ranges::minmax(values);
        const ColorMap colors{ColorMap::Map::Grey,
                              low >= 0 && high > 1 && high <= 255 ? ValueRange{0, 255} : ValueRange{low, high},
                              std::ranges::contains(options.images, ImageChannels::Bgr, &ImageInputOptions::channels)};
        std::vector<double> channels(channelCount < 3 ? 1 : 3);
        for (std::int64_t pixel = 0; pixel < pixelCount; ++pixel) {
            for (const auto& [channel, level] : std::views::enumerate(channels))
                level = values[isInterleaved ? pixel * channelCount + channel : channel * pixelCount + pixel];
            reinterpret_cast<QRgb*>(image.bits())[pixel] = colors.computeColor(channels);
        }
        return image;
    }
    throwError(
        DiagnosticCode::InvalidInput,
        Tr::tr("The model has no input with the shape of an image. Open its outputs from the Run panel instead."));
}

RenderedPrediction renderPrediction(const RunResult& run, QImage image, const QStringList& labels, double threshold)
{
    const Prediction prediction = interpretOutputs(run, image.size(), threshold);
    const auto formatScore = [&](const ClassScore& entry) {
        return formatClass(labels, entry.classIndex) + u' ' + QLocale().toString(100 * entry.score, 'f', 1) + u'%';
    };
    QStringList lines = mapToStrings(prediction.classes, formatScore);
    if (prediction.sequence)
        lines << formatSequence(prediction, labels);
    if (prediction.sequence && labels.isEmpty())
        lines << Tr::tr("Choose a label file to read these classes as text.");
    if (prediction.hasDetector)
        lines << Tr::tr("Boxes above the threshold: %1").arg(prediction.detections.size());
    if (prediction.isEmpty())
        lines << Tr::tr(
            "The outputs do not look like classes, boxes, a mask or text. Open them from the Run panel instead.");
    if (prediction.mask) {
        QImage overlay(prediction.mask->size, QImage::Format_ARGB32);
        std::map<std::int64_t, std::int64_t> pixelCounts;
        for (const auto& [pixel, classIndex] : std::views::enumerate(prediction.mask->classIndices)) {
            reinterpret_cast<QRgb*>(overlay.bits())[pixel] =
                classIndex < 0 ? 0 : applyAlpha(getClassColor(classIndex), 130).rgba();
            ++pixelCounts[classIndex];
        }
        QPainter(&image).drawImage(image.rect(), overlay);
        pixelCounts.erase(-1);
        auto shares = mapToVector(pixelCounts, [&](const auto& entry) {
            return ClassScore{entry.first, static_cast<double>(entry.second) /
                                               static_cast<double>(prediction.mask->classIndices.size())};
        });
        std::ranges::sort(shares, std::greater(), &ClassScore::score);
        lines << (shares.empty() ? Tr::tr("The mask is empty.")
                                 : Tr::tr("Mask area by class: %1")
                                       .arg(mapToStrings(shares | std::views::take(5), formatScore).join(", ")));
    }
    return {image,
            mapToVector(prediction.detections,
                        [&](const Detection& detection) {
                            return PictureView::Box{detection.box, formatScore(detection.best),
                                                    getClassColor(detection.best.classIndex)};
                        }),
            lines.join(u'\n')};
}

} // namespace

PredictionPage::PredictionPage(const QString& title, ModelComparison comparison, QWidget* parent)
    : Page(parent), m_comparison(std::move(comparison)), m_labels(readLabels(m_comparison.candidate)),
      m_samples(makeComboBox(tr("Sample"), {})), m_threshold(new QDoubleSpinBox), m_banner(new Banner(Qt::Horizontal)),
      m_activity(new ActivityBar)
{
    setWindowTitle(tr("Predictions of %1").arg(title));
    setWindowIcon(makeThemedIcon("picture"));
    const auto makeStepAction = [this](const QString& text, const QString& icon, Qt::Key key, int offset) {
        return makeAction(this, text, icon, key, [this, offset] {
            m_samples->setCurrentIndex(
                std::max(0, std::min(m_samples->currentIndex() + offset, m_samples->count() - 1)));
        });
    };
    m_stepActions = {makeStepAction(tr("Previous Sample"), "go-back", Qt::Key_PageUp, -1),
                     makeStepAction(tr("Next Sample"), "go-forward", Qt::Key_PageDown, 1)};
    m_threshold->setAccessibleName(tr("Score threshold"));
    m_threshold->setDecimals(3);
    m_threshold->setRange(0, 1);
    m_threshold->setSingleStep(0.05);
    m_threshold->setValue(0.25);
    m_threshold->setKeyboardTracking(false);
    m_samples->setMinimumWidth(320);
    QPushButton* labels =
        makeButton(tr("Labels…"), this, [this] { loadLabels(promptForOpenPath(this, tr("Class Labels"), {})); });
    QBoxLayout* panes = makeRow(nullptr, {}, {12, 4, 12, 12}, 12);
    for (const QString& name : hasReference() ? QStringList{m_comparison.referenceName, tr("Current model")}
                                              : QStringList{tr("Current model")}) {
        const Pane& pane = m_panes.emplace_back(new PictureView(name), makePlainLabel());
        QLabel* heading = makePlainLabel(name);
        heading->setFont(makeDemiBold(font()));
        pane.text->setAccessibleName(tr("Prediction"));
        pane.text->setWordWrap(true);
        pane.text->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
        pane.text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        pane.text->setMinimumHeight(5 * fontMetrics().height());
        panes->addLayout(makeColumn(nullptr, {{heading, 0, Qt::AlignHCenter}, {pane.picture, 1}, pane.text}, {}, 8), 1);
    }
    makeColumn(this, {makeRow(nullptr,
                              {makeToolButton(m_stepActions[0]), makeToolButton(m_stepActions[1]), m_samples,
                               Stretch{1}, makePlainLabel(tr("Score threshold")), m_threshold, labels},
                              {8, 6, 8, 6}, 6),
                      m_banner,
                      {panes, 1},
                      m_activity});
    connect(m_samples, &QComboBox::currentIndexChanged, this, &PredictionPage::showSample);
    connect(m_threshold, &QDoubleSpinBox::valueChanged, this, &PredictionPage::showSample);
    connect(&m_job, &Job::progressed, m_activity, &ActivityBar::setProgress);
    connect(&m_job, &Job::runningChanged, this,
            [this](bool isRunning) { m_activity->setActivity(isRunning ? tr("Running") : QString()); });
    connect(m_activity, &ActivityBar::cancelled, &m_job, &Job::cancel);
    listSamples();
}

void PredictionPage::loadLabels(const QString& path)
{
    const Result<QStringList> labels = path.isEmpty() ? m_labels : catchErrors([&] { return readLabelFile(path); });
    if (!labels)
        return showError(labels.error());
    m_labels = *labels;
    showSample();
}

/// With a reference, the samples on which the models differ most come first.
void PredictionPage::listSamples()
{
    using Entry = std::tuple<double, size_t, QString>;
    const auto work = [comparison = m_comparison, ranks = hasReference()](const Context& context) {
        const Dataset dataset = comparison.makeDataset();
        const auto sqnrs = ranks ? catchReferenceRunError([&] {
            return comparison.makeVerifier().measureSamples(comparison.candidate, context);
        })
                                 : std::vector<std::optional<double>>(dataset.size());
        std::vector<Entry> entries;
        for (const auto& [index, sqnr] : std::views::enumerate(sqnrs)) {
            const QString name = dataset.getSampleName(index).isEmpty() ? Tr::tr("The Run panel's inputs")
                                                                        : dataset.getSampleName(index);
            entries.emplace_back(sqnr.value_or(1e9), index, ranks ? name + " · " + formatSqnr(sqnr) : name);
        }
        std::ranges::sort(entries);
        return entries;
    };
    m_job.start(work, [this](const Result<std::vector<Entry>>& entries) {
        if (!entries)
            return showError(entries.error());
        for (const auto& [sqnr, index, text] : *entries)
            m_samples->addItem(text, static_cast<qulonglong>(index));
    });
}

void PredictionPage::showSample()
{
    if (m_samples->count() == 0)
        return;
    const size_t index = m_samples->currentData().toULongLong();
    const auto work = [comparison = m_comparison, hasTwoModels = hasReference(),
                       sample = m_sample.index == index ? m_sample : Sample{index}, labels = m_labels,
                       threshold = m_threshold->value()](const Context& context) mutable {
        if (!sample.runs) {
            sample.image = readInputImage(comparison, sample.index);
            if (QStringList notices; hasTwoModels) {
                const auto [expected, actual] = catchReferenceRunError([&] {
                    return comparison.makeVerifier().runSample(comparison.candidate, sample.index, {}, context);
                });
                sample.runs = {expected, actual};
            } else {
                const Inputs inputs =
                    prepareInputs(comparison.candidate, comparison.makeDataset().readSample(sample.index, notices));
                checkRunShapes(comparison.candidate, inputs, context);
                sample.runs = {runModel(comparison.candidate, inputs,
                                        {.provider = comparison.options.provider, .overridesShapes = true}, context)};
            }
        }
        return std::pair(sample, mapToVector(*sample.runs, [&](const RunResult& run) {
                             return renderPrediction(run, sample.image, labels, threshold);
                         }));
    };
    m_job.start(work, [this](const Result<std::pair<Sample, std::vector<RenderedPrediction>>>& result) {
        m_banner->hide();
        for (const auto& [position, pane] : std::views::enumerate(m_panes)) {
            const RenderedPrediction rendered = result ? result->second[position] : RenderedPrediction();
            pane.picture->setPicture(rendered.image, rendered.boxes);
            pane.text->setText(rendered.text);
        }
        if (result)
            m_sample = result->first;
        else
            showError(result.error());
    });
}

void PredictionPage::showError(const Diagnostic& diagnostic)
{
    m_banner->showMessage(Tone::Error, diagnostic.message);
}

} // namespace lapidary
