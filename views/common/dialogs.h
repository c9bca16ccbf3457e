#pragma once

#include "views/common/widgets.h"

namespace lapidary {

/// Both dialogs start in the last used directory, and return an empty path if the user cancels.
QString promptForOpenPath(QWidget* parent, const QString& title, const QString& filter);
/// A name entered without an extension gets the extension of `suggestedName`, before the overwrite confirmation.
QString promptForSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter);

QString promptForDirectory(QWidget* parent, const QString& title);

QString getLastDirectory();
void saveLastDirectory(const QString& path);
/// Returns a file dialog filter for all model formats, followed by one for all files.
QString getModelFileFilter();

/// Shows a non-blocking message box. Does nothing for a Cancelled diagnostic.
void showDiagnostic(QWidget* parent, const Diagnostic& diagnostic);

/// Shows the error of `result`, if it has one. Returns whether it succeeded.
bool showErrorUnlessSucceeded(QWidget* parent, const auto& result)
{
    if (!result)
        showDiagnostic(parent, result.error());
    return result.has_value();
}

class Banner;

/// A non-blocking dialog with labelled fields above OK and Cancel. It deletes itself on close.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(const QString& title, const QString& hint, QString acceptText, QWidget* parent);

    QFormLayout& form() const { return *m_form; }
    /// The label is plain text, and the field's accessible name too.
    template <typename Field>
    Field* addField(const QString& label, Field* field)
    {
        field->setAccessibleName(label);
        m_form->addRow(makePlainLabel(label), field);
        return field;
    }
    /// Opens the dialog. If `onAccept` throws a DiagnosticError, the dialog stays open and shows the message.
    void openWithHandler(std::function<void()> onAccept);
    void accept() override;

private:
    QFormLayout* m_form;
    Banner* m_banner;
    QString m_acceptText;
    std::function<void()> m_onAccept;
};

} // namespace lapidary
