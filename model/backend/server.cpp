#include "model/backend/server.h"

#include "model/base/ipc/serialization.h"
#include "model/base/platform.h"

#include <QFile>

#include <atomic>
#include <print>
#include <thread>

namespace lapidary {
namespace {

// Globals, as a signal handler reads them.
std::atomic<int> currentNode = -1;
int responseDescriptor = -1;

void reportCrash()
{
    const struct {
        FrameHeader header{FrameHeader::Kind::Crash, sizeof(int)};
        int node = currentNode;
    } frame;
    platform::writeSignalSafe(responseDescriptor, {reinterpret_cast<const char*>(&frame), sizeof frame});
}

void serveRequests(const std::map<std::string_view, Service>& services)
{
    platform::raiseOomScore();
    responseDescriptor = platform::takeStandardOutput();
    platform::installCrashHandler(reportCrash);
    platform::enlargePipe(0);
    platform::enlargePipe(responseDescriptor);

    QFile input;
    QFile output;
    if (!input.open(0, QIODevice::ReadOnly | QIODevice::Unbuffered) ||
        !output.open(responseDescriptor, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return;
    const auto send = [&](FrameHeader::Kind kind, std::string_view body) {
        output.write(serialize(FrameHeader{kind, body.size()}).data(), sizeof(FrameHeader));
        output.write(body.data(), std::ssize(body));
    };
    const Context context{
        .onProgress = [&](double fraction) { send(FrameHeader::Kind::Progress, serialize(fraction)); }};

    for (QByteArray headerBytes;
         std::cmp_equal((headerBytes = input.read(sizeof(RequestHeader))).size(), sizeof(RequestHeader));) {
        const Result<std::string> response = catchErrors([&] {
            const auto header = deserializeAs<RequestHeader>(std::string_view(headerBytes));
            const Service service = services.at(std::string_view(input.read(static_cast<qint64>(header.nameSize))));
            return service(std::string_view(input.read(static_cast<qint64>(header.size))), context);
        });
        if (response)
            send(FrameHeader::Kind::Response, *response);
        else
            send(FrameHeader::Kind::Diagnostic, serialize(response.error()));
    }
}

} // namespace

int runServer(int argc, char** argv, const std::map<std::string_view, Service>& services, void (*loadSchemas)())
{
    const QCoreApplication application(argc, argv);
    setUpProgram();
    if (argc < 2 || std::string_view(argv[1]) != serveArgument) {
        std::println(stderr, "This is a worker process that Lapidary starts automatically.");
        return 2;
    }
    platform::exitWhenStandardInputCloses();
    std::jthread schemaLoader; // after setUpProgram(), as it parses numbers in the current locale
    if (loadSchemas && QCoreApplication::arguments().contains(loadSchemasArgument))
        schemaLoader = std::jthread(loadSchemas);
    serveRequests(services);
    return 0;
}

void setCurrentNode(int node)
{
    currentNode.store(node, std::memory_order_relaxed);
}

} // namespace lapidary
