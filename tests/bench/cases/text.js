// Made-up prose that is the same in every process.

export const LANGUAGES = {
  ascii: {
    words: `the a of to and in is for with on that we it order customer refund invoice account delivery late
      payment warehouse replaced policy within days support plan upgrade doesn't shipping address confirmed
      subscription cancelled before after review request error report team R&D "urgent" 2024 tracking`,
    instruction: "Answer in plain English, and say so when you are not sure.",
  },
  other: {
    words: `la de et für commande déjà reçue remboursé größere Lieferung verspätet años envío dirección заказ
      возврат оплата доставка клиент 注文 返金 配送状況 お客様 確認しました 请求 发票 주문 환불 طلب فاتورة ऑर्डर
      l’équipe «urgent» 49€ — 📦 👍 2024 tracking`,
    instruction: "Répondez dans la langue du client — 不明な場合は、そう伝えてください。",
  },
};

/** @param {keyof typeof LANGUAGES} language */
export function createText(language) {
  const vocabulary = LANGUAGES[language].words.split(/\s+/);
  let state = 1;

  const number = (least, most) => {
    state = (state * 48271) % 0x7fffffff;
    return least + (state % (most - least + 1));
  };
  const pick = (items) => items[number(0, items.length - 1)];
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  const word = () => pick(vocabulary);
  const words = (count) => list(count, word).join(" ");
  const sentence = () => `${words(number(6, 18))}.`;
  const paragraph = (sentences) => list(sentences, sentence).join(" ");

  const { instruction } = LANGUAGES[language];
  return { number, pick, list, word, words, sentence, paragraph, instruction };
}
