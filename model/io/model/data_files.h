#pragma once

#include "model/io/model/binary_format.h"
#include "model/io/model/save.h"

namespace lapidary {

/// A copy of the skeleton to write, and the destination of each tensor's elements.
struct StoragePlan {
    struct ExternalTensor {
        onnx::TensorProto* tensor = nullptr;
        BytesPtr bytes;
        std::optional<SourceId> source;
    };

    Skeleton skeleton;
    std::vector<Splice> embedded;
    std::vector<ExternalTensor> external; ///< Their locations are not assigned yet.

    std::uint64_t computeEmbeddedBytes() const;
};

/// `isReadInPlace` selects the external tensors that need no new data file. Throws if tensor data is unreadable.
StoragePlan planStorage(const Model& model, const SaveOptions& options,
                        const std::function<bool(const TensorSource&)>& isReadInPlace);

/// The files of one save. No existing data file is overwritten, so replacing the model file commits the whole save.
///
/// A data file that a committed model has referenced is never deleted, because a copy of that model may exist. The
/// log MODEL.saving lists each new data file before it is created. While the model's temporary file exists, the save
/// has not committed and no model references the listed files: a failed save deletes them, and so does the next save
/// after a killed one.
class DataFiles {
public:
    explicit DataFiles(const QString& modelPath);
    ~DataFiles();
    DataFiles(const DataFiles&) = delete;
    DataFiles& operator=(const DataFiles&) = delete;

    OutputFile& getModelFile() { return *m_modelFile; }
    /// Writes the tensors durably, unless identical files exist, and sets their locations. Returns the new sources.
    SourceTable write(std::span<const StoragePlan::ExternalTensor> tensors, bool filePerTensor, const Context& context);
    /// Adds a notice for the data files of the model that is about to be replaced.
    void reportSupersededFiles();
    const QStringList& notices() const { return m_notices; }

private:
    bool isGeneratedName(const QString& location) const;
    std::optional<QStringList> listReferencedLocations() const;
    /// Sets m_dataName to the first name that is unused, or whose files hold the same data.
    void chooseDataName(std::span<const StoragePlan::ExternalTensor> tensors, bool filePerTensor,
                        const Context& context);
    void checkLogWrite(bool hasSucceeded) const;
    void openLog();
    void appendToLog(const QStringList& locations);
    /// Returns whether the log is no longer needed.
    bool removeUncommittedFiles();

    TerminationGuard m_terminationGuard;
    QString m_modelPath;
    QDir m_directory;
    QString m_modelName;
    QString m_dataName; ///< The data file or directory that write() used.
    QFile m_log;
    std::optional<OutputFile> m_modelFile;
    QStringList m_notices;
};

} // namespace lapidary
