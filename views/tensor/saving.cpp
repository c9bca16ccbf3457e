#include "views/tensor/saving.h"

#include "model/io/tensor/npy.h"
#include "model/io/tensor/write.h"
#include "model/ir/constant.h"
#include "model/session/job.h"
#include "views/common/dialogs.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QProgressDialog>
#include <QTemporaryDir>

namespace lapidary {
namespace {

void writeInBackground(QWidget* parent, const QString& path, std::function<QStringList(const Context&)> write,
                       const StatusMessageHandler& onStatusMessage)
{
    const QString name = QFileInfo(path).fileName();
    auto* progress =
        new QProgressDialog(formatMessageHtml(Tr::tr("Writing `%1`…").arg(name)), Tr::tr("Cancel"), 0, 100, parent);
    progress->setMinimumDuration(400);
    progress->setAutoReset(false);
    auto* job = new Job(progress);
    QObject::connect(progress, &QProgressDialog::canceled, job, &Job::cancel);
    QObject::connect(job, &Job::progressed, progress,
                     [progress](double done) { progress->setValue(qRound(100 * done)); });
    job->start(std::move(write), [=](const Result<QStringList>& notices) {
        progress->deleteLater();
        if (showErrorUnlessSucceeded(parent, notices) && onStatusMessage)
            onStatusMessage((QStringList(Tr::tr("Saved `%1`.").arg(name)) + *notices).join(u' '));
    });
}

/// The selected filter determines the extension, unless the user types one.
QString promptSavePath(QWidget* parent, const QString& title, const QString& name, const QList<TensorFormat>& formats)
{
    const QStringList filters = mapToStrings(formats, [&](TensorFormat format) {
        return QString("%1 (*.%2)").arg(getFormatLabel(format), getExtensions(format).join(" *."));
    });
    const QString stem = findTensorFormat(name) ? QFileInfo(name).completeBaseName() : name;
    QFileDialog dialog(parent, title, getLastDirectory());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(getExtensions(formats[0])[0]);
    dialog.selectFile(sanitizeFileNames({stem})[0] + u'.' + dialog.defaultSuffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(getExtensions(formats.value(filters.indexOf(filter)))[0]);
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QList<QUrl> writeDraggedWeights(const Model& model, const std::vector<ValueId>& weights, const QDir& directory)
{
    const QStringList names = model.index().getNames(weights);
    QList<QUrl> files;
    for (const auto& [id, name] : std::views::zip(weights, sanitizeFileNames(names))) {
        const Tensor tensor = readWeightTensor(model, id);
        const QString path = directory.filePath(name + (isNpyType(tensor.type) ? ".npy" : ".pb"));
        writeTensorFile(RuntimeValue::fromTensor(tensor), path);
        files << QUrl::fromLocalFile(path);
    }
    return files;
}

/// A drop target may still be copying after the drag has ended.
struct ApplicationTemporaryDirectory : QObject {
    using QObject::QObject;

    QTemporaryDir directory;
};

class WeightsMimeData final : public QMimeData {
public:
    WeightsMimeData(Model model, std::vector<ValueId> weights)
        : m_model(std::move(model)), m_weights(std::move(weights))
    {
    }

    QStringList formats() const override { return {"text/uri-list"}; }

protected:
    // The window system requires a synchronous result, so this waits in a nested event loop that keeps painting.
    QVariant retrieveData(const QString& format, QMetaType /*type*/) const override
    {
        if (!formats().contains(format))
            return {};
        if (m_files)
            return *m_files;
        QVariantList files;
        const QTemporaryDir& directory = (new ApplicationTemporaryDirectory(qApp))->directory;
        const QPointer alive(this);
        m_files.emplace();
        if (!directory.isValid())
            return {};
        QEventLoop eventLoop;
        Job job;
        job.start([model = m_model, weights = m_weights,
                   path = directory.path()](const Context&) { return writeDraggedWeights(model, weights, path); },
                  [&](const Result<QList<QUrl>>& written) {
                      for (const QUrl& url : written.value_or(QList<QUrl>()))
                          files.append(url);
                      eventLoop.quit();
                  });
        eventLoop.exec(QEventLoop::ExcludeUserInputEvents);
        if (alive)
            m_files = files;
        return files;
    }

private:
    Model m_model;
    std::vector<ValueId> m_weights;
    mutable std::optional<QVariantList> m_files;
};

} // namespace

void promptSaveTensor(QWidget* parent, const RuntimeValue& value, const QString& name,
                      const StatusMessageHandler& onStatusMessage)
{
    QList<TensorFormat> formats = listWritableTensorFormats();
    formats.removeIf([&](TensorFormat format) { return !value.isTensor() && !isProtobuf(format); });
    if (const QString path = promptSavePath(parent, Tr::tr("Save Tensor"), name, formats); !path.isEmpty())
        writeInBackground(
            parent, path, [=](const Context& context) { return writeTensorFile(value, path, {}, context); },
            onStatusMessage);
}

void promptSaveImage(QWidget* parent, const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap,
                     const QString& name, const StatusMessageHandler& onStatusMessage)
{
    const QString path = promptSavePath(parent, Tr::tr("Save Image"), name, {TensorFormat::Png});
    const auto write = [=](const Context& context) {
        writeOutputFile(path, FileKind::Report,
                        [&](Sink& file) { writeRenderedImage(tensor, tileLayout, colorMap, file, context); });
        return QStringList();
    };
    if (!path.isEmpty())
        writeInBackground(parent, path, write, onStatusMessage);
}

void promptDumpWeights(QWidget* parent, const Model& model, const std::vector<ValueId>& weights,
                       const StatusMessageHandler& onStatusMessage)
{
    const QFileInfo source(model.origin() ? model.origin()->path() : QDir().absoluteFilePath("model"));
    const QString parentDirectory = QFileDialog::getExistingDirectory(parent, Tr::tr("Save Weights In"), source.path());
    if (parentDirectory.isEmpty())
        return;
    const QString directory =
        findUnusedPath(QDir(parentDirectory).filePath(source.completeBaseName() + "_weights"), {});
    writeInBackground(
        parent, directory,
        [=](const Context& context) { return dumpWeights(model, weights, directory + "/*.npy", {}, context); },
        onStatusMessage);
}

QMimeData* makeWeightsMimeData(const Model& model, const std::vector<ValueId>& weights)
{
    return new WeightsMimeData(model, weights);
}

} // namespace lapidary
