#include "views/model_page/model_saver.h"

#include "model/analysis/checker.h"
#include "views/common/banner.h"

#include <QEventLoop>
#include <QMessageBox>
#include <QProgressBar>
#include <QProgressDialog>

namespace lapidary {

ModelSaver::ModelSaver(Document& document, Page& page, Banner& banner)
    : m_document(document), m_page(page), m_banner(banner)
{
}

bool ModelSaver::save()
{
    const QString path = m_document.path();
    return findModelFormat(path) == ModelFormat::Syntax ? saveAs() : saveTo(path, m_document.saveOptions());
}

bool ModelSaver::saveAs()
{
    SaveDialog dialog(m_document.path(), m_document.saveOptions(), &m_page);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.path(), dialog.options());
}

bool ModelSaver::saveTo(const QString& path, const SaveOptions& options)
{
    if (!waitUntilIdle() || !waitForCheck() || !confirmSavingErrors() || !confirmReplacingChangedFile(path))
        return false;
    m_banner.hide();
    m_document.save(path, options, [this, path](const Result<SaveResult>& saved) {
        if (saved) {
            emit m_page.statusMessagePosted(Tr::tr("Saved %1").arg(path));
            emit m_page.fileUsed(path);
            if (saved->notices.isEmpty())
                return;
            m_banner.showMessage(Tone::Accent, saved->notices.join(u' '));
        } else if (saved.error().code == DiagnosticCode::Cancelled) {
            emit m_page.statusMessagePosted(Tr::tr("Saving was cancelled; nothing was replaced."));
            return;
        } else {
            m_banner.showMessage(Tone::Error, saved.error().message);
            m_banner.addButton(Tr::tr("Save As…"), [this] { saveAs(); });
        }
        m_banner.addButton(Tr::tr("Close"));
    });
    return true;
}

bool ModelSaver::waitForCheck()
{
    if (m_document.isChecking()) { // most checks finish too quickly to need a dialog
        QEventLoop loop;
        QObject::connect(&m_document, &Document::shapesChanged, &loop, &QEventLoop::quit);
        QTimer::singleShot(500, &loop, &QEventLoop::quit);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
    }
    if (!m_document.isChecking())
        return true;
    QMessageBox waitDialog(QMessageBox::Information, Tr::tr("Save"),
                           Tr::tr("Checking the model for errors before saving…"), QMessageBox::Cancel, &m_page);
    const QPushButton* skip = waitDialog.addButton(Tr::tr("Save Without Checking"), QMessageBox::AcceptRole);
    QObject::connect(&m_document, &Document::shapesChanged, &waitDialog, &QDialog::accept);
    waitDialog.exec();
    return !waitDialog.clickedButton() || waitDialog.clickedButton() == skip;
}

bool ModelSaver::confirmSavingErrors()
{
    const std::vector<Diagnostic>& diagnostics = m_document.shapes()->diagnostics;
    if (countErrors(diagnostics) == 0)
        return true;
    const QString text =
        formatMessage(Tr::tr("The model has errors (%1), so it may not run. The first:\n\n%2\n\nSave it anyway?"),
                      countErrors(diagnostics), diagnostics.front().message);
    return QMessageBox::warning(&m_page, Tr::tr("Save"), formatMessageHtml(text),
                                QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save;
}

bool ModelSaver::confirmReplacingChangedFile(const QString& path)
{
    if (path != m_document.path() || m_document.file()->isCurrent() || !QFileInfo::exists(path))
        return true;
    const QString text = Tr::tr("`%1` has changed on disk since it was opened. Overwrite it?").arg(path);
    return QMessageBox::warning(&m_page, Tr::tr("Save"), formatMessageHtml(text),
                                QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save;
}

bool ModelSaver::confirmClose()
{
    if (!waitUntilIdle())
        return false;
    if (!m_document.isModified())
        return true;
    const QString text =
        Tr::tr("`%1` has changes that are not saved. Save them?").arg(QFileInfo(m_document.path()).fileName());
    QMessageBox question(QMessageBox::Question, Tr::tr("Close"), formatMessageHtml(text),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_page);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && save() && waitUntilIdle() && !m_document.isModified());
}

bool ModelSaver::waitUntilIdle()
{
    if (!m_document.isBusy())
        return true;
    QProgressDialog progress(Tr::tr("Waiting for the current operation to finish…"), Tr::tr("Cancel"), 0, 100, &m_page);
    progress.setAutoClose(false);
    QObject::connect(&m_document, &Document::progressed, &progress, [&progress](double fraction) {
        progress.findChild<QProgressBar*>()->setValue(qRound(100 * fraction));
    });
    QObject::connect(&m_document, &Document::busyChanged, &progress, [&progress](const QString& activity) {
        if (activity.isEmpty())
            progress.accept();
    });
    QObject::connect(&progress, &QProgressDialog::canceled, &m_document, &Document::cancel);
    QObject::connect(&progress, &QProgressDialog::canceled, &progress, &QDialog::reject);
    return progress.exec() == QDialog::Accepted;
}

} // namespace lapidary
