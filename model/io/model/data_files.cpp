#include "model/io/model/data_files.h"

#include "model/io/model/external_data.h"

#include <QDirListing>
#include <QRegularExpression>

namespace lapidary {
namespace {

using TensorSpan = std::span<const StoragePlan::ExternalTensor>;

/// Files are numbered, because an untrusted tensor name must never determine a path.
QStringList listLocations(const QString& name, size_t tensorCount, bool filePerTensor)
{
    const auto getLocation = [&](size_t i) { return QStringLiteral("%1/%2.bin").arg(name, QString::number(i)); };
    return filePerTensor ? mapToStrings(std::views::iota(0UZ, tensorCount), getLocation) : QStringList{name};
}

/// The offset of each tensor in one data file, followed by the size of the file.
std::vector<std::uint64_t> computeOffsets(TensorSpan tensors)
{
    std::vector<std::uint64_t> offsets{0};
    for (const StoragePlan::ExternalTensor& tensor : tensors) {
        offsets.back() += computePagePadding(offsets.back());
        offsets.push_back(offsets.back() + tensor.bytes->size());
    }
    return offsets;
}

bool containsTensors(const QFileInfo& info, TensorSpan tensors, const Context& context)
{
    const std::vector<std::uint64_t> offsets = computeOffsets(tensors);
    if (info.isSymLink() || !info.isFile() || !info.isReadable() || std::cmp_not_equal(info.size(), offsets.back()))
        return false;
    const SourceFilePtr file = SourceFile::open(info.filePath());
    constexpr std::uint64_t chunkSize = 1 << 20;
    std::string expected;
    std::string actual;
    for (const auto& [tensor, offset] : std::views::zip(tensors, offsets)) {
        for (std::uint64_t start = 0; start < tensor.bytes->size(); start += chunkSize) {
            context.reportProgress(offset + start, offsets.back());
            expected.resize(std::min(chunkSize, tensor.bytes->size() - start));
            actual.resize(expected.size());
            tensor.bytes->read(start, expected);
            file->read(offset + start, actual);
            if (actual != expected)
                return false;
        }
    }
    return true;
}

} // namespace

DataFiles::DataFiles(const QString& modelPath)
    : m_modelPath(modelPath), m_directory(QFileInfo(makeAbsolutePath(modelPath)).dir()),
      m_modelName(QFileInfo(modelPath).fileName()), m_log(modelPath + ".saving")
{
    if (m_log.exists()) {
        openLog();
        removeUncommittedFiles();
        checkLogWrite(m_log.resize(0)); // its entries must not be attributed to this save
    }
    const auto created = catchErrors([this] { m_modelFile.emplace(m_modelPath, FileKind::Model); });
    if (!created && m_log.isOpen())
        QFile::remove(m_log.fileName());
    getValueOrThrow(created);
}

DataFiles::~DataFiles()
{
    if (m_log.isOpen() && catchErrors([this] { return removeUncommittedFiles(); }).value_or(false))
        QFile::remove(m_log.fileName()); // while still holding its lock
}

void DataFiles::reportSupersededFiles()
{
    // Loading the old model can take long, so first check whether it can have data files.
    const auto isData = [this](const QDirListing::DirEntry& entry) { return isGeneratedName(entry.fileName()); };
    if (!std::ranges::any_of(QDirListing(m_directory.path()), isData))
        return;
    std::set<QString> names;
    for (const QString& location : listReferencedLocations().value_or(QStringList())) {
        if (isGeneratedName(location) && m_directory.exists(location))
            names.insert(location.section(u'/', 0, 0));
    }
    names.erase(m_dataName);
    for (const QString& name : names)
        m_notices << Tr::tr("`%1` holds the weights of the replaced model. Delete it if no other model references it.")
                         .arg(name);
}

void DataFiles::chooseDataName(TensorSpan tensors, bool filePerTensor, const Context& context)
{
    const auto groups = tensors | std::views::chunk(filePerTensor ? 1 : tensors.size());
    const auto hasSameData = [&](const QString& name) {
        const auto isEqual = [&](const auto& entry) {
            return containsTensors(QFileInfo(m_directory.filePath(std::get<0>(entry))), std::get<1>(entry), context);
        };
        return std::ranges::all_of(std::views::zip(listLocations(name, tensors.size(), filePerTensor), groups),
                                   isEqual);
    };
    // Old data files are never deleted, so one with the same data is reused, or each repeated save would add a copy.
    const QString suffix = filePerTensor ? ".weights" : ".data";
    QString name = m_modelName + suffix;
    for (int number = 1;
         QFileInfo(m_directory.filePath(name)).isSymLink() || (m_directory.exists(name) && !hasSameData(name));
         ++number)
        name = m_modelName + u'.' + QString::number(number) + suffix;
    if (name != m_modelName + suffix)
        m_notices
            << Tr::tr("The weights were written to `%1`, because `%2` already exists.").arg(name, m_modelName + suffix);
    m_dataName = name;
}

SourceTable DataFiles::write(TensorSpan tensors, bool filePerTensor, const Context& context)
{
    if (tensors.empty())
        return {};
    openLog();
    chooseDataName(tensors, filePerTensor, context);
    const QString& name = m_dataName;
    const auto groups = tensors | std::views::chunk(filePerTensor ? 1 : tensors.size());
    const bool isReused = m_directory.exists(name);
    const QStringList locations = listLocations(name, tensors.size(), filePerTensor);
    if (!isReused)
        appendToLog(locations);
    if (filePerTensor && !isReused) {
        if (!m_directory.mkdir(name))
            throwError(DiagnosticCode::FileWriteFailed,
                       Tr::tr("Cannot create the directory `%1`. Choose another path."), m_directory.filePath(name));
        platform::copyOwnership(OutputFile::getTemporaryPath(m_modelPath), m_directory.filePath(name));
    }

    std::uint64_t total = 0;
    std::uint64_t done = 0;
    for (const StoragePlan::ExternalTensor& externalTensor : tensors)
        total += externalTensor.bytes->size();

    SourceTable moved;
    for (const auto& [location, group] : std::views::zip(locations, groups)) {
        const std::vector<std::uint64_t> offsets = computeOffsets(group);
        if (!isReused) {
            OutputFile file(m_directory.filePath(location), FileKind::ExternalData);
            file.copyPermissions(OutputFile::getTemporaryPath(m_modelPath));
            for (const auto& [externalTensor, offset] : std::views::zip(group, offsets)) {
                file.write(std::string(offset - file.size(), '\0'));
                file.copy(*externalTensor.bytes, [&](size_t bytes) { context.reportProgress(done += bytes, total); });
            }
            file.commit();
        }

        const auto written = SourceFile::openInput(m_directory.filePath(location), FileKind::ExternalData,
                                                   SourceFile::DescriptorPolicy::WithinDescriptorLimit);
        for (const auto& [externalTensor, offset] : std::views::zip(group, offsets)) {
            setExternalLocation(*externalTensor.tensor, location, offset, externalTensor.bytes->size());
            if (!externalTensor.source)
                continue;
            const auto& entries = externalTensor.tensor->external_data();
            moved[*externalTensor.source] = std::make_shared<TensorSource>(
                Payload{.bytes = sliceBytes(written, offset, externalTensor.bytes->size())}, written, offset,
                onnx::TensorProto::EXTERNAL, std::vector(entries.begin(), entries.end()));
        }
    }
    platform::syncDirectory(m_directory.path());
    return moved;
}

bool DataFiles::isGeneratedName(const QString& location) const
{
    static const QRegularExpression suffixPattern(R"(\A(\.\d+)?\.(data|weights(/\d+\.bin)?)\z)");
    return location.startsWith(m_modelName) && suffixPattern.match(location.sliced(m_modelName.size())).hasMatch();
}

std::optional<QStringList> DataFiles::listReferencedLocations() const
{
    if (!QFileInfo::exists(m_modelPath))
        return QStringList();
    const Result<Model> model = loadModel(m_modelPath);
    if (!model)
        return std::nullopt;
    QStringList locations;
    for (const auto& source : model->sources() | std::views::values) {
        if (source->isExternal())
            locations << QDir::cleanPath(QString::fromStdString(source->location()));
    }
    locations.removeDuplicates();
    return locations;
}

void DataFiles::openLog()
{
    if (m_log.isOpen())
        return;
    const QFileInfo info(m_log);
    if (info.isSymLink() || (info.exists() && !info.isFile()))
        throwError(DiagnosticCode::FileWriteFailed,
                   Tr::tr("`%1` exists and is not a regular file. Remove it, or choose another name."),
                   m_log.fileName());
    checkLogWrite(m_log.open(QIODevice::ReadWrite | QIODevice::Append | QIODevice::Unbuffered));
    if (!platform::tryLock(m_log.handle())) {
        m_log.close();
        throwError(DiagnosticCode::FileLocked,
                   Tr::tr("`%1` is being saved by another program. Try again when it has finished."), m_modelPath);
    }
}

void DataFiles::appendToLog(const QStringList& locations)
{
    openLog();
    const QByteArray lines = (locations.join(u'\0') + u'\0').toUtf8();
    checkLogWrite(m_log.write(lines) == lines.size() && !platform::sync(m_log.handle()));
}

void DataFiles::checkLogWrite(bool hasSucceeded) const
{
    if (!hasSucceeded)
        throwError(DiagnosticCode::FileWriteFailed,
                   Tr::tr("Cannot write to the directory of `%1`: %2. Choose another location."), m_modelPath,
                   m_log.errorString());
}

bool DataFiles::removeUncommittedFiles()
{
    if (!QFileInfo::exists(OutputFile::getTemporaryPath(m_modelPath)))
        return true;
    m_log.seek(0);
    const QStringList locations = QString::fromUtf8(m_log.readAll()).split(u'\0', Qt::SkipEmptyParts);
    // The log of an earlier release also lists the files of the model that was being replaced.
    const std::optional<QStringList> referenced = m_modelFile ? QStringList() : listReferencedLocations();
    if (!referenced)
        return false;
    bool isComplete = true;
    for (const QString& location : locations) {
        const QFileInfo file(m_directory.filePath(location));
        if (!isGeneratedName(location) || referenced->contains(location) ||
            (location.contains(u'/') && QFileInfo(file.path()).isSymLink()))
            continue;
        isComplete &= OutputFile::removeStaleTemporaryFile(file.filePath());
        if (platform::getFileIdentity(file.filePath()))
            isComplete &= QFile::remove(file.filePath());
        if (location.contains(u'/'))
            m_directory.rmdir(file.path()); // succeeds once it is empty
    }
    return isComplete;
}

} // namespace lapidary
