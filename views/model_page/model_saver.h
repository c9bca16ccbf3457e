#pragma once

#include "model/session/document.h"
#include "views/common/page.h"

namespace lapidary {

class Banner;

/// Saves a page's document, including the confirmation prompts and the result message.
class ModelSaver {
public:
    ModelSaver(Document& document, Page& page, Banner& banner);

    /// Both return whether a save was started.
    bool save();
    bool saveAs();
    /// Prompts to save unsaved changes, and waits for the save to finish.
    bool confirmClose();
    /// Blocks input until the running edit or save has finished. Returns false if the user cancels it.
    bool waitUntilIdle();

private:
    bool saveTo(const QString& path, const SaveOptions& options);
    /// Returns false if the user cancels the save.
    bool waitForCheck();
    bool confirmSavingErrors();
    bool confirmReplacingChangedFile(const QString& path);

    Document& m_document;
    Page& m_page;
    Banner& m_banner;
};

/// The Save As dialog: path, format and weight storage. It prompts before overwriting another file.
class SaveDialog : public QDialog {
    Q_OBJECT

public:
    SaveDialog(const QString& currentPath, const SaveOptions& options, QWidget* parent);

    QString path() const;
    SaveOptions options() const;
    void accept() override;

private:
    void updateFormatFromPath();
    void updatePathFromFormat();
    void updateExplanation();

    QString m_currentPath;
    QString m_confirmedPath;
    QLineEdit* m_path;
    QComboBox* m_format;
    QCheckBox* m_readable;
    QComboBox* m_storage;
    QSpinBox* m_threshold;
    QLabel* m_explanation;
};

} // namespace lapidary
