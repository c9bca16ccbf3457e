#include "model/session/journal.h"

#include "model/edits/recipe.h"

#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

namespace lapidary {
namespace {

/// Empty if no file has changed. A replaced or deleted data file is ignored while its bytes remain readable.
QString findFirstChangedFile(const Model& model)
{
    if (model.origin() && !model.origin()->isCurrent())
        return model.origin()->path();
    std::unordered_set<const SourceFile*> checkedFiles{nullptr};
    for (const auto& source : model.sources() | std::views::values) {
        if (checkedFiles.insert(source->file.get()).second && !catchErrors([&] { source->file->read(0, {}); }))
            return source->file->path();
    }
    return {};
}

} // namespace

/// The directory of one journal version. It is locked while a process owns it.
class JournalDirectory {
public:
    JournalDirectory(const QString& path, bool isKept) : directory(path), lock(path + ".lock"), isKept(isKept)
    {
        lock.setStaleLockTime(0);
    }
    ~JournalDirectory()
    {
        if (!isKept)
            directory.removeRecursively();
    }

    QString journalPath() const { return directory.filePath("journal.json"); }

    QDir directory;
    QLockFile lock;
    std::atomic<bool> isKept;
};

namespace {

constexpr auto journalVersionKey = "lapidary_journal";

QDir getJournalRootDirectory()
{
    return QStandardPaths::writableLocation(QStandardPaths::StateLocation) + "/journals";
}

QString formatFileIdentity(const std::optional<platform::FileIdentity>& identity)
{
    return identity ? QStringLiteral("%1 bytes at %2").arg(identity->size).arg(identity->modified) : QString();
}

std::shared_ptr<JournalDirectory> writeJournal(const Model& model, const std::optional<std::vector<Edit>>& edits,
                                               const Context& context)
{
    const auto state = std::make_shared<JournalDirectory>(
        getJournalRootDirectory().filePath(QUuid::createUuid().toString(QUuid::Id128)), false);
    const QFile::Permissions onlyOwner = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    if (!getJournalRootDirectory().mkpath(".") || !state->lock.tryLock() ||
        !QDir().mkdir(state->directory.path(), onlyOwner))
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot write to `%1`."), getJournalRootDirectory().path());

    QJsonArray steps;
    QJsonObject files;
    if (edits) {
        files[model.origin()->path()] = formatFileIdentity(model.origin()->identity());
        for (const Edit& edit : *edits) {
            steps.append(edit.toJson());
            mapFilePaths(edit.toJson(), [&](const QString& path, FileKind /*kind*/) {
                files[path] = formatFileIdentity(platform::getFileIdentity(path));
                return path;
            });
        }
    } else {
        getValueOrThrow(saveModel(model, state->directory.filePath("model.onnx"), {}, context));
    }
    OutputFile file(state->journalPath(), FileKind::Report);
    const QJsonObject json{{journalVersionKey, Journal::formatVersion},
                           {"model", model.origin()->path()},
                           {"files", files},
                           {"steps", steps}};
    file.write(std::string_view(QJsonDocument(json).toJson()));
    file.commit();
    qCDebug(logSession) << "wrote the journal" << state->journalPath() << "with" << steps.size() << "steps";
    return state;
}

} // namespace

Journal::Journal(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(300); // coalesces consecutive undo and redo steps
    connect(&m_debounceTimer, &QTimer::timeout, this, &Journal::write);
    connect(&document, &Document::modelChanged, &m_debounceTimer, qOverload<>(&QTimer::start));
    connect(&document, &Document::saved, this, &Journal::write);
    if (document.isModified())
        m_debounceTimer.start();
}

void Journal::write()
{
    m_debounceTimer.stop();
    if (!m_document.isModified() || !m_document.file()) {
        m_writeJob.abandon();
        m_directory.reset();
        return;
    }
    const auto work = [model = m_document.current(), edits = m_document.getUnsavedEdits()](const Context& context) {
        return writeJournal(model, edits, context);
    };
    m_writeJob.start(work, [this](const Result<std::shared_ptr<JournalDirectory>>& written) {
        if (!written)
            return emit failed(written.error());
        m_directory = *written; // deletes the previous version only after this one is written
        emit this->written();
    });
}

std::vector<RecoverableJournal> RecoverableJournal::findAll()
{
    std::vector<RecoverableJournal> found;
    for (const QFileInfo& entry :
         getJournalRootDirectory().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        RecoverableJournal work;
        work.m_directory = std::make_shared<JournalDirectory>(entry.filePath(), true);
        if (!work.m_directory->lock.tryLock())
            continue;
        if (QFile file(work.m_directory->journalPath()); !file.exists()) {
            work.discard(); // its process terminated while writing it, so the previous version still exists
        } else if (file.open(QIODevice::ReadOnly)) {
            work.m_json = QJsonDocument::fromJson(file.readAll()).object();
            if (const int version = work.m_json[journalVersionKey].toInt();
                version >= 1 && version <= Journal::formatVersion)
                found.push_back(work);
        }
    }
    return found;
}

QStringList RecoverableJournal::findChangedFiles() const
{
    const QJsonObject files = m_json["files"].toObject();
    QStringList paths = files.keys();
    paths.removeIf(
        [&](const QString& path) { return files[path] == formatFileIdentity(platform::getFileIdentity(path)); });
    return paths;
}

Model RecoverableJournal::loadBaseModel(const Model& saved, const Context& context) const
{
    const QString copy = m_directory->directory.filePath("model.onnx");
    if (!QFileInfo::exists(copy))
        return saved;
    return getValueOrThrow(loadModel(copy, context)).relocateSources({}, saved.origin());
}

std::vector<Edit> RecoverableJournal::edits() const
{
    return mapToVector(m_json["steps"].toArray(), [&](const auto& step) { return editFromJson(step.toObject()); });
}

void RecoverableJournal::discard() const
{
    m_directory->isKept = false;
}

FileWatcher::FileWatcher(const Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&m_timer, &QTimer::timeout, this, &FileWatcher::pollFiles);
    m_timer.start(700);
}

void FileWatcher::pollFiles()
{
    if (m_pollJob.isRunning() || m_document.isBusy())
        return;
    const auto work = [model = m_document.current()](const Context& /*context*/) {
        const QString path = findFirstChangedFile(model);
        return FileState(path, platform::getFileIdentity(path));
    };
    m_pollJob.start(work, [this, file = m_document.file()](const Result<FileState>& fileState) {
        if (!fileState || m_document.isBusy() || file != m_document.file()) // changed by this document's own save
            return;
        const bool isStateStable = std::exchange(m_lastPolledState, *fileState) == *fileState;
        if (isStateStable && std::exchange(m_lastReportedState, *fileState) != *fileState &&
            !fileState->first.isEmpty())
            emit fileChanged(fileState->first);
    });
}

} // namespace lapidary
