#pragma once

#include "model/session/document.h"
#include "views/edits/fields.h"

class QPlainTextEdit;

namespace lapidary {

class Banner;

/// Collects the parameters of one edit and applies it. On an error, it stays open for correction.
class EditDialog : public QDialog {
    Q_OBJECT
public:
    /// Reads the fields, and may throw a DiagnosticError.
    using EditFactory = std::function<Edit()>;

    EditDialog(Document& document, const QString& title, QWidget* parent);

    void setEdit(EditFactory factory) { m_editFactory = std::move(factory); }
    /// For an edit that needs no user input: the dialog is shown only if the edit is rejected.
    void enableImmediateApply() { m_isImmediate = true; }
    void start();

    /// These add a row to the form. A label has a mnemonic and no colon.
    template <typename Field>
    Field* add(const QString& label, Field* field)
    {
        addField(label, field);
        return field;
    }
    QLineEdit* addLineEdit(const QString& label, const QString& text = {}, const QString& placeholder = {});
    QPlainTextEdit* addTextEdit(const QString& label, const QString& text);
    QCheckBox* addCheckBox(const QString& text, bool isChecked = false);
    QLineEdit* addFileField(const QString& label, const QString& filter);
    QLabel* addHint(const QString& text);
    void setRowVisible(QWidget* field, bool isVisible);
    /// Subsequent rows are added to a new tab.
    void addTab(const QString& title);
    /// Inserts a pane of about `width` pixels, before the form if `isFirst` and otherwise after it.
    void addPane(QWidget* pane, int width, bool isFirst);

    void showError(const Diagnostic& diagnostic);
    void reject() override;
    void setVisible(bool visible) override;

signals:
    /// Emitted when any field changes.
    void changed();
    void applied(const lapidary::EditResult& edited);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addField(const QString& label, QWidget* field);
    void apply(bool force);
    void updateApplyButton();
    void growToFit();

    Document& m_document;
    EditFactory m_editFactory;
    QScrollArea* m_scrollArea;
    QFormLayout* m_form;
    QBoxLayout* m_panes;
    Banner* m_banner;
    QPushButton* m_applyButton;
    bool m_isImmediate = false;
    bool m_isApplying = false;
};

} // namespace lapidary
