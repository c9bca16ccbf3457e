#include "model/io/tensor/read.h"
#include "model/io/tensor/write.h"
#include "model/tensor/statistics/statistics.h"
#include "tests/support/models.h"
#include "views/tensor/table/tensor_table.h"
#include "views/tensor/tensor_page.h"

#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace lapidary {
namespace {

/// Writes a file of random values that repeat after about a million elements.
QString writeNoiseFile(const QTemporaryDir& directory, ElementType type, const Dims& dims)
{
    const Tensor block = materializeTensor(castTensor(test::makeRandomTensor({}, {1 << 20}), type));
    const Tensor noise = makeComputedTensor({}, type, dims, [block](auto first, auto count) {
        return readRaw(block, first % (block.count() - count), count);
    });
    writeTensorFile(RuntimeValue::fromTensor(noise), directory.filePath("noise.npy"));
    return directory.filePath("noise.npy");
}

void tensorStatistics(benchmark::State& state, ElementType type)
{
    const QTemporaryDir directory;
    const Tensor tensor = readTensorFile(writeNoiseFile(directory, type, {1 << 25})).runtimeValue.tensor;
    while (state.KeepRunning())
        benchmark::DoNotOptimize(computeStatistics(tensor));
}
BENCHMARK_CAPTURE(tensorStatistics, float32, onnx::TensorProto::FLOAT)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tensorStatistics, float16, onnx::TensorProto::FLOAT16)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Times opening a 1 GiB file until its first cells are painted. Run it under `time -v` to measure memory.
void tensorFirstScreen(benchmark::State& state)
{
    const QTemporaryDir directory;
    const QString path = writeNoiseFile(directory, onnx::TensorProto::FLOAT, {1 << 14, 1 << 14});
    while (state.KeepRunning()) {
        const std::unique_ptr<Page> page(makeTensorFilePage(path));
        page->resize(1280, 720);
        page->show();
        const auto hasCells = [&] {
            const auto* table = page->findChild<TensorTable*>();
            return table && table->model()->index(0, 0).data().isValid();
        };
        while (!hasCells())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        page->repaint();
    }
}
BENCHMARK(tensorFirstScreen)->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lapidary
