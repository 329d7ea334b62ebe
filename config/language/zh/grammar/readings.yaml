# en/grammar/readings.yaml explains the rules.

percentage: "[<about>](百分之<number>|<number>%|百分之百 {n=100}|一半 {n=50}|最大 {n=100})"

word_on: 开|打开|开启|开着
word_off: 关|关掉|关闭|关上|关着
word_open: 开|打开|开着
word_close: 关|关上|关闭|合上
word_closed: 关|关着|关上|关闭
word_low: 低
word_medium: 中|中等
word_high: 高
word_up: 上
word_down: 下
word_slow: 慢
word_fast: 快
word_celsius: 度|摄氏度|°[c]
word_fahrenheit: 度|华氏度|°[f]
word_temperature: 温度|气温|室温
word_humidity: 湿度
word_brightness: 亮度
word_pressure: 气压|压力
word_voltage: 电压
word_door: 门

reading_of_number: "[你的|现在的|当前[的]]<its_name>[要是|如果|一][不 {+unmet}|没[有] {+unmet}](<comparison>{value}|[在|是|到[了]|达到|<drops_to>]{value}<or_beyond>|比{value}(高 {compare=above}|低 {compare=below}))[了]"
reading_of_state: "[你的]<its_name>[要是|如果|一][还][是|(不[是]|没[有]) {+unmet}]{state}[的|了]"
reading_of_temperature: "[天气|屋里|房间[里]](比{value}[还|更]((热|暖和) {compare=above}|(冷|凉) {compare=below})|(<comparison>{value}|{value}<or_beyond>) {cost=2})[了]"
drops_to: (升|涨|降|掉)到
comparison: >-
  (高于|大于|多于|超过|超出|高过) {compare=above}|(低于|小于|少于|不到|不足|低过) {compare=below}
  |(达到|至少|升到|涨到) {compare=at_least}|(至多|最多|降到|掉到) {compare=at_most}|等于 {compare=equal}
or_beyond: "[及|或]以上 {compare=at_least}|[及|或]以下 {compare=at_most}"
when_reading: >-
  ((<from_now_on>[如果|要是|只要|当]|每当|每次|一旦|只要)<reading_test>[的时候|时|的话]|[当]<reading_test>(的时候|时)) {act=if} {+standing}
