#include "views/tensor/options/image_preprocessing_section.h"

#include "model/io/convert/option_text.h"

namespace lapidary {
namespace {

QString joinNumbers(const std::vector<double>& numbers)
{
    return mapToStrings(numbers,
                        [&](double number) { return QString::number(number, 'g', QLocale::FloatingPointShortest); })
        .join(", ");
}

} // namespace

ImageSection::ImageSection(QWidget* parent)
    : Section(tr("Image to tensor"), parent), m_width(new QSpinBox), m_height(new QSpinBox)
{
    for (QSpinBox* side : {m_width, m_height}) {
        side->setRange(0, 16384);
        side->setSpecialValueText(tr("Auto"));
        side->setAccessibleName(side == m_width ? tr("Width") : tr("Height"));
        side->setToolTip(side->accessibleName());
    }
    form().addRow(tr("Width, height"), makeRow(nullptr, {m_width, m_height}));
    // The choices are in the order of their enumerations.
    m_fit = addChoice(tr("Fit"), {tr("Stretch"), tr("Centre crop"), tr("Letterbox")});
    m_padding = addField(tr("Padding grey level"), makeSpinBox(0, 0, 255));
    m_layout = addChoice(tr("Layout"), {"NCHW", "NHWC", "CHW", "HWC"});
    m_channels = addChoice(tr("Channels"), {tr("As stored"), tr("RGB"), tr("BGR"), tr("RGBA"), tr("Grey")});
    m_preset = addChoice(tr("Normalize"), {});
    m_mean = addField(tr("Mean"), new QLineEdit);
    m_deviation = addField(tr("Deviation"), new QLineEdit);

    for (const NormalizationPreset& preset : listNormalizationPresets())
        m_preset->addItem(preset.label);
    m_preset->addItem(tr("Custom"));

    setOptions({});

    connect(m_preset, &QComboBox::activated, this, &ImageSection::applyPreset);
    connect(m_channels, &QComboBox::activated, this, &ImageSection::applyPreset);
    for (const QComboBox* choice : {m_fit, m_layout, m_channels, m_preset})
        connect(choice, &QComboBox::activated, this, &ImageSection::changed);
    for (const QSpinBox* number : {m_width, m_height, m_padding})
        connect(number, &QSpinBox::valueChanged, this, &ImageSection::changed);
    for (QLineEdit* numbers : {m_mean, m_deviation}) {
        numbers->setToolTip(tr("One number, or one per channel. If none is above 1, pixel values range from 0 to 1; "
                               "otherwise from 0 to 255."));
        connect(numbers, &QLineEdit::textEdited, this, [this] {
            m_preset->setCurrentIndex(m_preset->count() - 1);
            emit changed();
        });
    }
    connect(this, &ImageSection::changed, this, &ImageSection::updateFieldStates);
}

Result<ImagePreprocessingOptions> ImageSection::options() const
{
    return catchErrors([&] {
        const bool resizes = m_width->value() > 0 || m_height->value() > 0;
        return ImagePreprocessingOptions{resizes ? QSize(m_width->value(), m_height->value()) : QSize(),
                                         static_cast<ImageFit>(m_fit->currentIndex()),
                                         static_cast<ImageLayout>(m_layout->currentIndex()),
                                         static_cast<ImageChannels>(m_channels->currentIndex()),
                                         {parseNumbers(m_mean->text()), parseNumbers(m_deviation->text())},
                                         m_padding->value()};
    });
}

void ImageSection::setOptions(const ImagePreprocessingOptions& options)
{
    const QSignalBlocker blocker(this);
    m_width->setValue(options.size.width());
    m_height->setValue(options.size.height());
    m_fit->setCurrentIndex(std::to_underlying(options.fit));
    m_padding->setValue(options.padding);
    m_layout->setCurrentIndex(std::to_underlying(options.layout));
    m_channels->setCurrentIndex(std::to_underlying(options.channels));
    const auto presets = listNormalizationPresets();
    const auto preset = std::ranges::find(presets, options.normalization,
                                          [&](const auto& known) { return known.reorderChannels(options.channels); });
    m_preset->setCurrentIndex(static_cast<int>(preset - presets.begin()));
    showNormalization(options.normalization);
    updateFieldStates();
}

void ImageSection::applyPreset()
{
    if (const auto presets = listNormalizationPresets(); m_preset->currentIndex() < std::ssize(presets))
        showNormalization(
            presets[m_preset->currentIndex()].reorderChannels(static_cast<ImageChannels>(m_channels->currentIndex())));
}

void ImageSection::showNormalization(const Normalization& normalization)
{
    m_mean->setText(joinNumbers(normalization.mean));
    m_deviation->setText(joinNumbers(normalization.deviation));
    m_mean->setCursorPosition(0);
    m_deviation->setCursorPosition(0);
}

void ImageSection::updateFieldStates()
{
    const bool hasBothSides = m_width->value() > 0 && m_height->value() > 0;
    m_fit->setEnabled(hasBothSides);
    form().setRowVisible(m_padding, hasBothSides && m_fit->currentIndex() == std::to_underlying(ImageFit::Letterbox));
    for (QLineEdit* numbers : {m_mean, m_deviation})
        form().setRowVisible(numbers, m_preset->currentIndex() > 0);
}

} // namespace lapidary
