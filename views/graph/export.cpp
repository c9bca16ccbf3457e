#include "views/graph/scene.h"

#include "model/layout/layouter.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace lapidary {
namespace {

constexpr double pageMargin = 16;
constexpr double maxPngPixels = 80e6;
constexpr double maxPngSide = 1e6;
constexpr double minPngScale = 0.2;
constexpr int maxPaintTileSide = 16384;
/// PDF viewers reject pages larger than 200 inches.
constexpr double maxPdfSide = 14400;

/// Returns the layout bounds, extended by overflowing edge labels and `pageMargin`.
QRectF computePageRect(const Scene& scene)
{
    QRectF page = scene.picture->bounds;
    for (const EdgeLabelRect& label : scene.picture->labels) {
        const double width = scene.picture->options.rowWidths.measureWidth(getEdgeLabel(scene, label));
        page |= QRectF(label.rect.topLeft(), QSizeF(width, label.rect.height()));
    }
    return page.adjusted(-pageMargin, -pageMargin, pageMargin, pageMargin).toAlignedRect();
}

/// Splits `bounds` into tiles of at most `side` × `side`, in row-major order.
std::vector<QRectF> splitIntoTiles(const QRectF& bounds, double side)
{
    std::vector<QRectF> tiles;
    for (int row = 0; row * side < bounds.height(); ++row) {
        for (int column = 0; column * side < bounds.width(); ++column)
            tiles.push_back(bounds & QRectF(bounds.topLeft() + QPointF(column, row) * side, QSizeF(side, side)));
    }
    return tiles;
}

void writeSvg(const Scene& scene, QBuffer& device, const Context& /*context*/)
{
    const QRectF page = computePageRect(scene);
    QSvgGenerator generator;
    generator.setOutputDevice(&device);
    generator.setResolution(96);
    generator.setSize(page.size().toSize());
    generator.setViewBox(QRectF({0, 0}, page.size()));
    generator.setTitle(sanitizeText(scene.picture->groupTree->group(mainGroup).name));
    QPainter painter(&generator);
    paintScene(painter, scene, {page});
    painter.end();
    // Qt writes the requested family, such as "Sans Serif", for which browsers fall back to a serif font.
    const auto attribute = [](const QString& families) { return ("font-family=\"" + families + u'"').toUtf8(); };
    const QFont& font = scene.style.rowFont;
    device.buffer().replace(attribute(font.family()),
                            attribute(u'\'' + QFontInfo(font).family().toHtmlEscaped() + "', sans-serif"));
}

void writePdf(const Scene& scene, QBuffer& device, const Context& context)
{
    QPdfWriter writer(&device);
    writer.setResolution(72);
    writer.setCreator(QCoreApplication::applicationName());
    QPainter painter;
    for (const QRectF& tile : splitIntoTiles(computePageRect(scene), maxPdfSide)) {
        context.throwIfCancelled();
        writer.setPageLayout(
            {QPageSize(tile.size(), QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        if (painter.isActive())
            writer.newPage();
        else
            painter.begin(&writer);
        paintScene(painter, scene, {tile});
    }
}

void writePng(const Scene& scene, QBuffer& device, const Context& context)
{
    const QRectF page = computePageRect(scene);
    const double maxScale = std::min(std::sqrt(maxPngPixels / (page.width() * page.height())),
                                     maxPngSide / std::max(page.width(), page.height()));
    if (maxScale < minPngScale) {
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("At %1×%2 pixels, this graph is too large for a PNG. Export it as SVG or PDF, or collapse "
                          "some groups."),
                   qRound64(page.width()), qRound64(page.height()));
    }
    const double scale = maxScale >= 4 ? 2 : std::min(1.0, maxScale);
    QImage image(qFloor(page.width() * scale), qFloor(page.height() * scale), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    // QPainter's coordinate range is limited, so a very long image is painted in tiles.
    for (const QRectF& tile : splitIntoTiles(image.rect(), maxPaintTileSide)) {
        context.throwIfCancelled();
        const QRect part = tile.toRect();
        QImage window(image.scanLine(part.top()) + (4 * part.left()), part.width(), part.height(), image.bytesPerLine(),
                      image.format());
        window.fill(scene.style.canvas);
        QPainter painter(&window);
        painter.scale(scale, scale);
        paintScene(painter, scene, {{page.topLeft() + tile.topLeft() / scale, tile.size() / scale}});
    }
    if (!image.save(&device, "PNG"))
        throw std::bad_alloc(); // writing to a buffer can only fail on allocation
}

auto selectWriter(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "svg" && suffix != "png" && suffix != "pdf")
        throwError(DiagnosticCode::UnsupportedFormat,
                   Tr::tr("Cannot export the graph to `%1`: the file extension must be .svg, .png or .pdf."), path);
    return suffix == "svg" ? writeSvg : suffix == "png" ? writePng : writePdf;
}

} // namespace

Result<void> exportGraph(const Model& model, const Shapes& shapes, const QString& path, bool expandAll,
                         const Context& context)
{
    return catchErrors([&] {
        selectWriter(path);
        Scene scene{.shapes = std::make_shared<Shapes>(shapes)};
        const auto groupTree = std::make_shared<GroupTree>(model, context);
        scene.picture =
            Layouter(groupTree, scene.style.makeLayoutOptions(scene.display))
                .layOut(expandAll ? computeFullExpansion(*groupTree) : computeInitialExpansion(*groupTree), context);
        return exportScene(scene, path, context);
    });
}

Result<void> exportScene(const Scene& scene, const QString& path, const Context& context)
{
    return catchErrors([&] {
        const auto write = selectWriter(path);
        const Scene exportedScene{
            scene.picture, scene.shapes, {*scene.picture->groupTree, {}, scene.shapes.get()}, scene.display};

        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        write(exportedScene, buffer, context);
        context.throwIfCancelled();
        writeOutputFile(path, FileKind::Report, std::string_view(buffer.data()));
    });
}

} // namespace lapidary
