#include "views/common/dialogs.h"

#include "model/io/model/model_format.h"
#include "views/common/banner.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace lapidary {
namespace {

QString execFileDialog(QFileDialog& dialog)
{
    const QString path = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (!path.isEmpty())
        saveLastDirectory(path);
    return path;
}

} // namespace

QString promptForOpenPath(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, getLastDirectory(), filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return execFileDialog(dialog);
}

QString promptForSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter)
{
    QFileDialog dialog(parent, title, QDir(getLastDirectory()).filePath(suggestedName), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestedName).suffix());
    return execFileDialog(dialog);
}

QString promptForDirectory(QWidget* parent, const QString& title)
{
    return QFileDialog::getExistingDirectory(parent, title, getLastDirectory());
}

QString getLastDirectory()
{
    return QSettings().value("lastFolder", QDir::currentPath()).toString();
}

void saveLastDirectory(const QString& path)
{
    QSettings().setValue("lastFolder", QFileInfo(path).absolutePath());
}

QString getModelFileFilter()
{
    QStringList extensions;
    for (const ModelFormat form : {ModelFormat::Binary, ModelFormat::Text, ModelFormat::Json, ModelFormat::Syntax})
        extensions << getExtensions(form);
    return Tr::tr("ONNX models (%1);;All files (*)").arg("*." + extensions.join(" *."));
}

void showDiagnostic(QWidget* parent, const Diagnostic& diagnostic)
{
    if (diagnostic.code == DiagnosticCode::Cancelled)
        return;
    auto* box = new QMessageBox(QMessageBox::Warning, QCoreApplication::applicationName(),
                                formatMessageHtml(diagnostic.message), QMessageBox::Close, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

FormDialog::FormDialog(const QString& title, const QString& hint, QString acceptText, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_banner(new Banner(Qt::Horizontal)),
      m_acceptText(std::move(acceptText))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(440);
    QBoxLayout* layout = makeColumn(this, {{m_form, 1}, m_banner}, styleMargins, 12);
    if (!hint.isEmpty())
        layout->insertWidget(0, makeHintLabel(hint));
}

void FormDialog::openWithHandler(std::function<void()> onAccept)
{
    m_onAccept = std::move(onAccept);
    // Added last, so that they follow the fields in the tab order.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(m_acceptText);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout()->addWidget(buttons);
    if (const QLayoutItem* first = m_form->itemAt(0, QFormLayout::FieldRole); first && first->widget())
        first->widget()->setFocus();
    open();
}

void FormDialog::accept()
{
    if (const Result<void> result = catchErrors(m_onAccept))
        QDialog::accept();
    else
        m_banner->showMessage(Tone::Error, result.error().message);
}

} // namespace lapidary
