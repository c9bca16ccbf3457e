#include "views/model_page/model_saver.h"

#include "views/common/dialogs.h"

#include <QDialogButtonBox>
#include <QMessageBox>

namespace lapidary {

SaveDialog::SaveDialog(const QString& currentPath, const SaveOptions& options, QWidget* parent)
    : QDialog(parent), m_currentPath(currentPath), m_path(new QLineEdit(currentPath)), m_format(new QComboBox),
      m_readable(makeCheckBox(tr("&Readable: small tensors as numbers, for editing by hand"), options.readable)),
      m_storage(new QComboBox), m_threshold(new QSpinBox), m_explanation(makeHintLabel())
{
    setWindowTitle(tr("Save As"));
    // Both lists are in the order of their enums.
    m_format->addItems({tr("Binary (.onnx)"), tr("Protobuf text (.txtpb)"), tr("JSON (.json)")});
    m_storage->addItems({tr("Unchanged"), tr("In the model file"), tr("External, in one data file"),
                         tr("External, in one file per tensor")});
    m_storage->setCurrentIndex(std::to_underlying(options.storage));

    m_threshold->setRange(0, std::numeric_limits<int>::max());
    m_threshold->setValue(static_cast<int>(options.threshold));
    m_threshold->setSuffix(tr(" bytes"));
    m_path->setAccessibleName(tr("File"));
    QPushButton* browse = makeButton(tr("&Browse…"), this, [this] {
        if (const QString chosen = promptForSavePath(this, windowTitle(), path(), getModelFileFilter());
            !chosen.isEmpty())
            m_path->setText(m_confirmedPath = chosen);
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

    auto* pathLayout = makeRow(nullptr, {{m_path, 1}, browse});
    auto* form = new QFormLayout;
    form->setVerticalSpacing(8);
    form->addRow(tr("File:"), pathLayout);
    form->addRow(tr("&Format:"), m_format);
    form->addRow(QString(), m_readable);
    form->addRow(tr("&Weights:"), m_storage);
    form->addRow(tr("&External from:"), m_threshold);
    form->addRow(QString(), m_explanation);
    makeColumn(this, {{form, 1}, buttons}, {16, 16, 16, 12}, styleSpacing);
    resize(640, sizeHint().height() + fontMetrics().height());

    connect(m_path, &QLineEdit::textChanged, this, &SaveDialog::updateFormatFromPath);
    connect(m_format, &QComboBox::activated, this, &SaveDialog::updatePathFromFormat);
    connect(m_storage, &QComboBox::currentIndexChanged, this, &SaveDialog::updateExplanation);
    connect(m_readable, &QCheckBox::toggled, this, &SaveDialog::updateExplanation);
    connect(buttons, &QDialogButtonBox::accepted, this, &SaveDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &SaveDialog::reject);
    if (findModelFormat(currentPath) == ModelFormat::Syntax) // a read-only format
        updatePathFromFormat();
    updateFormatFromPath();

    const QFileInfo file(m_path->text());
    m_path->setFocus();
    m_path->setSelection(m_path->text().size() - file.fileName().size(), file.completeBaseName().size());
}

QString SaveDialog::path() const
{
    QString typed = m_path->text().trimmed();
    if (typed.startsWith("~/"))
        typed.replace(0, 1, QDir::homePath());
    if (!findModelFormat(typed))
        typed += u'.' + getExtensions(static_cast<ModelFormat>(m_format->currentIndex())).front();
    return QFileInfo(m_currentPath).dir().absoluteFilePath(typed);
}

SaveOptions SaveDialog::options() const
{
    return {static_cast<SaveOptions::Storage>(m_storage->currentIndex()),
            static_cast<std::uint64_t>(m_threshold->value()), m_readable->isEnabled() && m_readable->isChecked()};
}

void SaveDialog::accept()
{
    if (QFileInfo(m_path->text().trimmed()).fileName().isEmpty())
        return;
    const bool replaces = QFileInfo::exists(path()) && path() != m_currentPath && path() != m_confirmedPath;
    if (replaces &&
        QMessageBox::question(this, windowTitle(), formatMessageHtml(tr("`%1` exists. Replace it?").arg(path())),
                              QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes)
        return;
    QDialog::accept();
}

void SaveDialog::updateFormatFromPath()
{
    if (const auto form = findModelFormat(m_path->text().trimmed()); form && form != ModelFormat::Syntax)
        m_format->setCurrentIndex(std::to_underlying(*form));
    updateExplanation();
}

void SaveDialog::updatePathFromFormat()
{
    QString stem = m_path->text().trimmed();
    if (findModelFormat(stem))
        stem.truncate(stem.lastIndexOf(u'.'));
    m_path->setText(stem + u'.' + getExtensions(static_cast<ModelFormat>(m_format->currentIndex())).front());
}

void SaveDialog::updateExplanation()
{
    using enum SaveOptions::Storage;
    m_readable->setEnabled(m_format->currentIndex() != std::to_underlying(ModelFormat::Binary));
    const SaveOptions chosen = options();
    const SaveOptions::Storage storage = chosen.storage == Keep && chosen.readable ? OneFile : chosen.storage;
    const QString name = QFileInfo(path()).fileName();
    m_threshold->setEnabled(storage == OneFile || storage == FilePerTensor);
    m_explanation->setText(
        storage == Keep       ? tr("Embedded weights stay embedded, and external ones external.")
        : storage == Embedded ? tr("One file contains everything, up to protobuf's limit of 2 GiB.")
        : storage == OneFile
            ? tr("Weights are written to %1.data, in the model's directory. Keep the two files together.").arg(name)
            : tr("Weights are written to the directory %1.weights, next to the model.").arg(name));
}

} // namespace lapidary
