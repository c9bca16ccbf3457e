#include "views/convert/row_options.h"

#include "model/io/convert/option_text.h"
#include "views/tensor/options/image_preprocessing_section.h"

namespace lapidary {
namespace {

constexpr QSize previewSize(260, 130);

} // namespace

RowOptions::RowOptions(QWidget* parent)
    : Section(tr("Preview"), parent), m_picture(new QLabel), m_details(makeMessageLabel()),
      m_read(new ReadOptionsSection), m_image(new ImageSection)
{
    m_picture->setAccessibleName(tr("Preview"));
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setFixedHeight(previewSize.height());

    form().addRow(m_picture);
    form().addRow(m_details);
    m_target = addField(tr("Convert to"), new QComboBox);
    m_storage = addChoice(
        tr("Weights"), {tr("Unchanged"), tr("In the model file"), tr("In one data file"), tr("One file per tensor")});
    m_layout = addChoice(tr("Tensor layout"), {tr("Automatic"), "CHW", "HWC"});
    m_order = addChoice(tr("Channel order"), {tr("RGB"), tr("BGR")});
    m_bits = addChoice(tr("Depth"), {tr("Automatic"), tr("8 bits"), tr("16 bits")});
    m_range = addField(tr("Black, white"), makeLineEdit({}, {}, tr("Automatic")));
    m_range->setToolTip(tr("The values of black and white, such as -1, 1"));
    for (QWidget* section : std::initializer_list<QWidget*>{m_image, m_read}) {
        section->setContentsMargins(0, 8, 0, 0);
        layout()->addWidget(section);
    }
    connectFields();
}

void RowOptions::connectFields()
{
    const auto connectField = [this](const auto* field, auto signal, const Change& change) {
        connect(field, signal, this, [this, change] { emit changeRequested(change); });
    };
    connectField(m_target, &QComboBox::activated, [this](ConversionRow& row) {
        if (const QString outputSuffix = m_target->currentData().toString();
            std::ranges::contains(row.listTargets(), outputSuffix, &ConversionTarget::outputSuffix))
            row.outputSuffix = outputSuffix;
    });
    connectField(m_storage, &QComboBox::activated, [this](ConversionRow& row) {
        row.storage = static_cast<SaveOptions::Storage>(m_storage->currentIndex());
    });
    connectField(&m_read->fields(), &ReadFields::changed,
                 [this](ConversionRow& row) { row.read = m_read->fields().choices(); });
    connectField(m_image, &ImageSection::changed, [this](ConversionRow& row) { row.image = m_image->options(); });
    const Change updatePixelOptions = [this](ConversionRow& row) { row.pixels = getPixelOptions(); };
    for (const QComboBox* choice : {m_layout, m_order, m_bits})
        connectField(choice, &QComboBox::activated, updatePixelOptions);
    connectField(m_range, &QLineEdit::textEdited, updatePixelOptions);
}

Result<PixelOptions> RowOptions::getPixelOptions() const
{
    return catchErrors([&] {
        PixelOptions options{.isBgr = m_order->currentIndex() == 1, .bits = 8 * m_bits->currentIndex()};
        if (m_layout->currentIndex() > 0)
            options.layout = m_layout->currentIndex() == 1 ? ImageLayout::Chw : ImageLayout::Hwc;
        if (!m_range->text().trimmed().isEmpty())
            options.range = parseRange(m_range->text());
        return options;
    });
}

void RowOptions::populateFields(const ConversionRow& row)
{
    m_storage->setCurrentIndex(std::to_underlying(row.storage));
    m_read->setChoices(row.read, row.form);
    m_image->setOptions(row.image.value_or(ImagePreprocessingOptions()));
    const PixelOptions pixels = row.pixels.value_or(PixelOptions());
    m_layout->setCurrentIndex(pixels.layout ? 1 + hasChannelsLast(*pixels.layout) : 0);
    m_order->setCurrentIndex(pixels.isBgr);
    m_bits->setCurrentIndex(pixels.bits / 8);
    m_range->setText(pixels.range ? QString("%1, %2").arg(pixels.range->low).arg(pixels.range->high) : QString());
}

void RowOptions::setRow(const ConversionRow& row, bool refill)
{
    if (refill)
        populateFields(row);
    if (refill || m_target->currentData() != row.outputSuffix) {
        m_target->clear();
        for (const ConversionTarget& target : row.listTargets())
            m_target->addItem(target.label, target.outputSuffix);
        m_target->setCurrentIndex(m_target->findData(row.outputSuffix));
    }
    const bool makesPng = row.outputSuffix.endsWith(".png");
    form().setRowVisible(m_storage,
                         row.isModel && findModelFormat(row.outputSuffix) && !isFilePattern(row.outputSuffix));
    for (QWidget* field : {m_layout, m_order})
        form().setRowVisible(field, makesPng && !isImage(row.form));
    for (QWidget* field : std::initializer_list<QWidget*>{m_bits, m_range})
        form().setRowVisible(field, makesPng);
    m_read->setVisible(!row.isModel);
    m_image->setVisible(!row.isModel && isImage(row.form));
    form().setRowVisible(m_picture, !row.isModel);

    m_previewJob.start([row](const Context& context) { return Preview::fromRow(row, previewSize, context); },
                       [this](const Result<Preview>& preview) {
                           m_picture->setPixmap(preview ? QPixmap::fromImage(preview->picture) : QPixmap());
                           m_details->setText(formatMessageHtml(
                               preview ? u'`' + preview->summary + "`\n" + preview->details : preview.error().message));
                       });
}

} // namespace lapidary
