#include "views/common/banner.h"

#include <QProgressBar>

namespace lapidary {
namespace {

void removeButtons(const Banner& banner)
{
    for (QPushButton* button : banner.findChildren<QPushButton*>()) {
        button->setParent(nullptr);
        button->deleteLater(); // its clicked() handler may be on the call stack
    }
}

} // namespace

Banner::Banner(Qt::Orientation orientation, QWidget* parent)
    : QFrame(parent), m_icon(new QLabel), m_text(makeMessageLabel()), m_buttons(makeRow(nullptr, {Stretch()})),
      m_isNarrow(orientation == Qt::Vertical)
{
    QLayout* message = makeRow(nullptr, {{m_icon, 0, m_isNarrow ? Qt::AlignTop : Qt::AlignVCenter}, {m_text, 1}});
    (m_isNarrow ? makeColumn : makeRow)(this, {{message, 1}, m_buttons}, {12, 8, 10, 8}, 8);
    hide();
}

void Banner::showMessage(Tone tone, const QString& message)
{
    m_tone = tone;
    m_message = message;
    m_icon->setPixmap(makeToneIcon(tone).pixmap(QSize(18, 18), devicePixelRatio()));
    m_text->setText(formatMessageHtml(m_isNarrow ? insertBreakOpportunities(message) : message));
    setAccessibleName(message);
    removeButtons(*this);
    show();
    update();
}

QPushButton* Banner::addButton(const QString& text, std::function<void()> action)
{
    return addPersistentButton(text, [this, action = std::move(action)] {
        hide();
        removeButtons(*this); // also releases the state captured by their handlers
        if (action)
            action();
    });
}

QPushButton* Banner::addPersistentButton(const QString& text, std::function<void()> action)
{
    QPushButton* button = makeButton(text, this, std::move(action));
    m_buttons->addWidget(button);
    button->show(); // Qt would show it later, and heightForWidth() would omit it until then

    return button;
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QColor color = getToneColor(m_tone, palette());
    painter.fillRect(rect(), palette().base());
    painter.fillRect(0, 0, 3, height(), color);
    painter.fillRect(rect(), applyAlpha(color, 28));
    painter.fillRect(0, height() - 1, width(), 1, getToneColor(Tone::Line, palette()));
}

ActivityBar::ActivityBar(QWidget* parent) : QWidget(parent), m_label(makePlainLabel()), m_progress(new QProgressBar)
{
    m_label->setMinimumWidth(1);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(180, 8);
    m_progress->setAccessibleName(tr("Progress"));
    QPushButton* cancel = makeButton(tr("Cancel"), this, [this] { emit cancelled(); });

    makeRow(this, {{m_label, 1}, m_progress, cancel}, {12, 6, 10, 6}, 12);

    setUpDelay(m_delay, 250, [this] { show(); });
    hide();
}

void ActivityBar::setActivity(const QString& activity)
{
    m_label->setText(activity + u'…');
    m_progress->setRange(0, 0);
    if (activity.isEmpty()) {
        m_delay.stop();
        hide();
    } else if (!m_delay.isActive()) {
        m_delay.start();
    }
}

void ActivityBar::setProgress(double fraction)
{
    m_progress->setRange(0, 100);
    m_progress->setValue(qRound(fraction * 100));
}

} // namespace lapidary
