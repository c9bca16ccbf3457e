#include "app/window/welcome_page.h"

#include "app/window/launch.h"
#include "app/window/preferences.h"
#include "model/io/model/save.h"
#include "model/io/model/text_format.h"
#include "model/tensor/value_type.h"

#include <QResource>
#include <QStandardPaths>

#include <random>

namespace lapidary {
namespace {

/// To keep the text short, it declares the weights as additional inputs after the first.
Model buildSample()
{
    Skeleton skeleton;
    readSyntax(makeOwnedBytes(QResource(":/sample.onnxtxt").uncompressedData().toStdString()), *skeleton, {});
    onnx::GraphProto& graph = *skeleton->mutable_graph();
    std::mt19937 random(graph.node_size());
    for (const onnx::ValueInfoProto& input : graph.input() | std::views::drop(1)) {
        const Dims dims = getStaticDims(convertTypeFromProto(input.type()).shape).value();
        std::vector<double> values(countElements(dims).value());
        std::ranges::generate(values, [&] { return std::normal_distribution(0.0, 0.08)(random); });
        Tensor weight = makeTensorFromReals(onnx::TensorProto::FLOAT, dims, values);
        weight.name = input.name();
        *graph.add_initializer() = toProto(weight);
    }
    graph.mutable_input()->DeleteSubrange(1, graph.input_size() - 1);
    return Model(std::move(skeleton));
}

constexpr int welcomeWidth = 560;

class DropZone : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(applyAlpha(getToneColor(Tone::Muted, palette()), 130), 1.5, Qt::DashLine));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 12, 12);
    }
};

} // namespace

Result<QString> ensureSampleModelFile()
{
    return catchErrors([] {
        const QDir directory(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
        const QString path = directory.filePath("sample.onnx");
        if (!QFileInfo::exists(path) && directory.mkpath("."))
            getValueOrThrow(saveModel(buildSample(), path));
        return path;
    });
}

WelcomePage::WelcomePage(const QList<QAction*>& startActions, QWidget* parent) : Page(parent), m_recent(new QLabel)
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/logo.svg").pixmap(QSize(64, 64), devicePixelRatio()));
    auto* title = new QLabel(tr("Drop a model here"));
    QFont large = makeDemiBold(font());
    large.setPointSizeF(large.pointSizeF() * 1.7);

    title->setFont(large);
    QLabel* hint = makeHintLabel(tr("An ONNX model opens as a graph; a tensor or an image opens in a table and an "
                                    "image view. Drop two models to compare them."));
    auto* buttons = makeRow(nullptr, {Stretch{}});
    for (QAction* action : startActions) // without their mnemonics, which would compete with the menu bar's
        buttons->addWidget(makeButton(removeMnemonic(action->text()), action, [action] { action->trigger(); }));
    buttons->addStretch();

    auto* zone = new DropZone;
    zone->setFixedWidth(welcomeWidth);
    makeColumn(zone, {logo, title, hint, buttons}, {48, 36, 48, 36}, 10)->insertSpacing(3, 10);
    for (QLabel* label : {logo, title, hint})
        label->setAlignment(Qt::AlignCenter);

    m_recent->setFixedWidth(welcomeWidth - 24);
    m_recent->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    m_recent->setAccessibleName(tr("Recent files"));
    connect(m_recent, &QLabel::linkActivated, this,
            [this](const QString& fileIndex) { emit fileRequested(getRecentFiles().value(fileIndex.toInt())); });

    makeColumn(this, {Stretch{2}, {zone, 0, Qt::AlignHCenter}, {m_recent, 0, Qt::AlignHCenter}, Stretch{3}},
               styleMargins, 22);
}

void WelcomePage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    listRecentFiles();
}

void WelcomePage::changeEvent(QEvent* event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        listRecentFiles();
}

void WelcomePage::listRecentFiles()
{
    constexpr int maxShown = 6;
    const QStringList paths = getRecentFiles().mid(0, maxShown);
    QString rows;
    for (const auto& [fileIndex, path] : std::views::enumerate(paths)) {
        const auto elideText = [this](const QString& text, int width) {
            return fontMetrics().elidedText(text, Qt::ElideMiddle, width).toHtmlEscaped();
        };
        const QFileInfo file(path);
        rows += QStringLiteral(
                    "<tr><td style='padding:3px 16px 3px 0'><a href='%1' style='text-decoration:none; color:%2'>%3</a>"
                    "</td><td style='padding:3px 0; color:%4'>%5</td></tr>")
                    .arg(QString::number(fileIndex), getToneColor(Tone::Accent).name(), elideText(file.fileName(), 200),
                         getToneColor(Tone::Muted).name(), elideText(file.path(), 310));
    }
    m_recent->setText(rows.isEmpty() ? QString()
                                     : "<b>" + tr("Recent") + "</b><table cellspacing='0'>" + rows + "</table>");
}

} // namespace lapidary
