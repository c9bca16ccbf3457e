#pragma once

#include "model/session/document.h"

#include <QTimer>

namespace lapidary {

class JournalDirectory;

/// Persists a document's unsaved changes, so that they can be recovered after a crash.
///
/// It stores the edits since the last save or, after an undo past the save, the entire model.
class Journal : public QObject {
    Q_OBJECT

public:
    static constexpr int formatVersion = 1;

    explicit Journal(Document& document, QObject* parent = nullptr);

    /// Whether the journal on disk matches the document's current state.
    bool isUpToDate() const { return !m_debounceTimer.isActive() && !m_writeJob.isRunning(); }

signals:
    void written();
    void failed(const lapidary::Diagnostic& diagnostic);

private:
    void write();

    Document& m_document;
    std::shared_ptr<JournalDirectory> m_directory;
    QTimer m_debounceTimer;
    Job m_writeJob;
};

/// The journal of a terminated process. It is locked while this object exists, so no other process can recover it.
class RecoverableJournal {
public:
    static std::vector<RecoverableJournal> findAll();

    QString modelPath() const { return m_json["model"].toString(); }
    /// Returns the files that the journal depends on and that have since been modified or deleted.
    QStringList findChangedFiles() const;
    /// The journal's copy of the whole model if it has one, or else `saved`, which is the file at modelPath().
    Model loadBaseModel(const Model& saved, const Context& context) const;
    /// The edits to apply to the base model to recover the changes. Throws a DiagnosticError.
    std::vector<Edit> edits() const;
    /// Deletes the journal from disk when the last copy of this object is destroyed.
    void discard() const;

private:
    std::shared_ptr<JournalDirectory> m_directory;
    QJsonObject m_json;
};

/// Detects changes to a document's model file or external data files since they were opened.
///
/// It polls in the background, because notifications miss network drives and do not scale to thousands of files.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    explicit FileWatcher(const Document& document, QObject* parent = nullptr);

signals:
    /// Emitted once for each new file state that is stable across two polls.
    void fileChanged(const QString& path);

private:
    using FileState = std::pair<QString, std::optional<platform::FileIdentity>>;

    void pollFiles();

    const Document& m_document;
    QTimer m_timer;
    Job m_pollJob;
    FileState m_lastPolledState;
    FileState m_lastReportedState;
};

} // namespace lapidary
